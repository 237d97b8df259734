import type { Point } from "./points.ts";

/** Room for both ends, the lowest and highest value, NaN and both infinities. */
export const FEWEST_THINNED_POINTS = 7;

/** The lowest and highest finite value, and the first of each value that is not finite. */
function standingOut(stretch: readonly Point[]): Point[] {
  const kept = new Map<number | "lowest" | "highest", Point>();
  for (const point of stretch) {
    const { value } = point;
    if (Number.isFinite(value)) {
      if (value < (kept.get("lowest")?.value ?? Infinity)) kept.set("lowest", point);
      if (value > (kept.get("highest")?.value ?? -Infinity)) kept.set("highest", point);
    } else if (!kept.has(value)) kept.set(value, point);
  }
  const chosen = new Set(kept.values());
  return stretch.filter((point) => chosen.has(point));
}

/** At most `most` of the points, chosen so that a line through them shows every spike that the whole would. */
export function thin(points: Point[], most: number): Point[] {
  if (points.length <= most) return points;
  const inner = points.slice(1, -1);
  const oddValues = new Set(inner.filter(({ value }) => !Number.isFinite(value)).map(({ value }) => value));
  const stretches = Math.floor((most - 2) / (2 + oddValues.size));
  const edge = (stretch: number): number => Math.floor((stretch * inner.length) / stretches);
  const kept = Array.from({ length: stretches }, (_, at) => standingOut(inner.slice(edge(at), edge(at + 1))));
  return [points[0], ...kept.flat(), points[points.length - 1]];
}
