/** Which guidance mode one student's simulator responds to best. Within one student, the record is the unit. */
import type { Estimate } from "../statistics/estimate.ts";

const Z = 1.959964;

export interface ModeStanding {
  mode: string;
  responsiveness: Estimate;
  /** Whether the best mode's lead over this one can be told from noise. */
  isBehind: boolean;
}

/** Wilson's interval, which stays honest near 0 and 1. */
function estimateShare(share: number, n: number): Estimate & { low: number; high: number } {
  const centre = (share + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const margin = (Z * Math.sqrt((share * (1 - share)) / n + Z ** 2 / (4 * n ** 2))) / (1 + Z ** 2 / n);
  return { mean: share, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin), n };
}

/** Best first. A lead counts where Newcombe's interval for the difference is clear of zero. */
export function rankModes(modes: { mode: string; records: number | null; responsiveness: number }[]): ModeStanding[] {
  const ranked = modes
    .flatMap(({ mode, records, responsiveness }) =>
      records ? [{ mode, responsiveness: estimateShare(responsiveness, records) }] : [],
    )
    .sort((one, other) => other.responsiveness.mean - one.responsiveness.mean);
  return ranked.map(({ mode, responsiveness: own }) => {
    const best = ranked[0].responsiveness;
    const isBehind = best.mean - own.mean > Math.hypot(best.mean - best.low, own.high - own.mean);
    return { mode, responsiveness: own, isBehind };
  });
}
