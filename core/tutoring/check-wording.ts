import type { ShownContrast } from "../comparison/contrast-wording.ts";
import { formatDecimal, formatShare, withSign } from "../format.ts";
import type { Check } from "../jobs/tutoring.ts";

export const CHECK_METHOD =
  "Not ratings: programs computed these on held-out positions. Means over n students, with 95% intervals.";

interface Wording {
  name: string;
  meaning: string;
  format: (value: number) => string;
  lowerIsBetter?: boolean;
}

export const formatCentipawns = (centipawns: number): string => formatDecimal(centipawns, 0);

export const CHECK_WORDING: Record<Check, Wording> = {
  reward: { name: "Held-out reward", meaning: "StudentSim's, for every condition", format: formatShare },
  centipawnGain: { name: "Centipawn gain", meaning: "The simulator's second try", format: formatCentipawns },
  auditorGain: {
    name: "Gain under the auditor",
    meaning: "A simulator never trained against",
    format: formatCentipawns,
  },
  falseClaims: {
    name: "False claims",
    meaning: "Share that the board denies",
    format: formatShare,
    lowerIsBetter: true,
  },
  statesAnswer: {
    name: "Answer given away",
    meaning: "Share naming a better move",
    format: formatShare,
    lowerIsBetter: true,
  },
};

export function onCheckScales(contrasts: ShownContrast[]): ShownContrast[] {
  return contrasts.map((contrast) => {
    const { format, ...wording } = CHECK_WORDING[contrast.metric as Check];
    return { ...contrast, scale: { ...wording, format: withSign(format) } };
  });
}
