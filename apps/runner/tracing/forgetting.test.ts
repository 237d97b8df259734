import { expect, it } from "vitest";
import { tracingSettingsSchema } from "../../../core/tracing/settings.ts";
import { contrast } from "../../../core/tracing/summary.ts";
import { forgetfulCsv } from "../../../test/support/forgetful-cohort.ts";
import { crossValidate, logOf } from "../../../test/support/tracing.ts";

it("puts SAKT-MI ahead of SAKT on synthetic students who forget, unless their times are scrambled", async () => {
  const settings = tracingSettingsSchema.parse({ folds: 2, width: 16, heads: 2, learningRate: 0.01, epochs: 15 });
  const cohort = { seed: 1, students: 600, answers: 40 };
  const [timed, scrambled] = await Promise.all(
    [cohort, { ...cohort, scrambled: true }].map((each) => logOf(forgetfulCsv(each))),
  );
  // It reads no times, so one run serves both.
  const sakt = await crossValidate(timed, "sakt", settings);
  const edge = contrast(await crossValidate(timed, "sakt-mi", settings), sakt, "auc");
  const without = contrast(await crossValidate(scrambled, "sakt-mi", settings), sakt, "auc");
  expect(edge.low).toBeGreaterThan(0.02);
  expect(without.mean).toBeLessThan(0.01);
});
