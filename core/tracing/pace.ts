/** Times between answers, on scales that suit a network. */
const SECONDS_PER_DAY = 86_400;
/** A longer pause is a break, and not time spent on a question. */
const LONGEST_EFFORT_DAYS = 300 / SECONDS_PER_DAY;

export const scaledPause = (days: number): number => Math.log1p(days * SECONDS_PER_DAY) / 4 - 1;

/** Tells a guess from some thought. It is 0 at about half a minute, and where the pause says nothing. */
export const effortIn = (days: number): number =>
  days > 0 && days < LONGEST_EFFORT_DAYS ? 3 * scaledPause(days) + 0.5 : 0;
