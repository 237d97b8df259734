/** A Leela-format network that predicts the moves of people of about one rating. */
export interface Rated<Network> {
  rating: number;
  network: Network;
}

/** Stands in for a rating that a game does not give. */
const UNKNOWN_RATING = 1500;

/** The lower of two that are as near. */
export function nearestRated<Each extends { rating: number }>(priors: Each[], rating: number | null): Each {
  const gap = (prior: Each): number => Math.abs(prior.rating - (rating ?? UNKNOWN_RATING));
  return priors.toSorted((one, other) => gap(one) - gap(other) || one.rating - other.rating)[0];
}
