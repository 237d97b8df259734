import { GUIDANCE_MODES } from "../../domains/chess/guidance/wording.ts";
import type { GateSet } from "../../jobs/tutoring.ts";
import { sum } from "../../statistics/descriptive.ts";
import { FALSE_CLAIM_KINDS } from "../false-claim.ts";
import { calibrated, calibrationErrorOf, f1Of, fitPlatt, type Platt } from "./calibration.ts";
import type { GateExample } from "./examples.ts";
import type { HeadOutput } from "./heads.ts";

/** An example's labels, and what the heads made of it. */
export type Judged = Pick<GateExample, "mode" | "falseClaims"> & HeadOutput;

/** In the order of `FALSE_CLAIM_KINDS`. */
export function calibrateClaims(examples: Judged[]): Platt[] {
  return FALSE_CLAIM_KINDS.map((name, kind) =>
    fitPlatt(
      examples.map(({ claimScores }) => claimScores[kind]),
      examples.map(({ falseClaims }) => falseClaims.has(name)),
    ),
  );
}

function classScore(name: string, predicted: boolean[], labels: boolean[]): GateSet["styles"][number] {
  return { name, f1: f1Of(predicted, labels), examples: labels.filter(Boolean).length };
}

/** A false claim counts as detected at a chance of one half. Each kind's weight is its share of the summed F1. */
export function scoreHeads(examples: Judged[], fits: Platt[]): Omit<GateSet, "heads" | "judge"> {
  const guesses = examples.map(({ styles }) => GUIDANCE_MODES[styles.indexOf(Math.max(...styles))]);
  const claims = FALSE_CLAIM_KINDS.map((name, kind) => {
    const chances = examples.map(({ claimScores }) => calibrated(claimScores[kind], fits[kind]));
    const labels = examples.map(({ falseClaims }) => falseClaims.has(name));
    const detected = chances.map((chance) => chance >= 0.5);
    return { ...classScore(name, detected, labels), calibrationError: calibrationErrorOf(chances, labels) };
  });
  const totalF1 = sum(claims.map(({ f1 }) => f1));
  return {
    styleAccuracy: examples.filter(({ mode }, index) => mode === guesses[index]).length / examples.length,
    styles: GUIDANCE_MODES.map((name) =>
      classScore(
        name,
        guesses.map((guess) => guess === name),
        examples.map(({ mode }) => mode === name),
      ),
    ),
    falseClaims: claims.map((claim) => ({ ...claim, weight: totalF1 === 0 ? 0 : claim.f1 / totalF1 })),
  };
}
