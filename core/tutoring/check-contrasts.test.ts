import { expect, it } from "vitest";
import type { Check } from "../jobs/tutoring.ts";
import { Random } from "../random.ts";
import { checkVerdict, contrastChecks } from "./check-contrasts.ts";
import { NO_RL, STUDENTSIM } from "./conditions.ts";

function verdictWhen(changes: Partial<Record<Check, number>>, seed = 0): string {
  const random = new Random(seed);
  const condition = (name: string, shifts: typeof changes) => {
    const draw = (check: Check): number => 0.3 + 0.01 * random.normal() + (shifts[check] ?? 0);
    const student = () => ({
      reward: draw("reward"),
      centipawnGain: draw("centipawnGain"),
      auditorGain: draw("auditorGain"),
      falseClaims: draw("falseClaims"),
      statesAnswer: draw("statesAnswer"),
    });
    return { name, means: new Map(Array.from({ length: 12 }, (_, index) => [`S${index}`, student()])) };
  };
  return checkVerdict(contrastChecks([condition(NO_RL, {}), condition(STUDENTSIM, changes)], 1));
}

it("seldom claims anything from noise", () => {
  const verdicts = Array.from({ length: 200 }, (_, seed) => verdictWhen({}, seed));
  const claims = verdicts.filter(
    (text) => text !== "tutor-studentsim cannot be told, on held-out reward, from tutor-no-rl.",
  );
  expect(claims.length / verdicts.length).toBeLessThanOrEqual(0.05);
});

it("points out a gain that only the trained-against simulator shows, and one that is bought by telling", () => {
  expect(verdictWhen({ reward: 0.2 })).toContain("may come from the gates alone");
  const hacked = verdictWhen({ reward: 0.2, centipawnGain: 0.2, statesAnswer: 0.2 });
  expect(hacked).toMatch(/earns more.*gives the answer away more often.*does not show under/);
  expect(verdictWhen({ reward: 0.2, centipawnGain: 0.2, auditorGain: 0.2 })).toMatch(
    /more held-out reward than tutor-no-rl\.$/,
  );
});
