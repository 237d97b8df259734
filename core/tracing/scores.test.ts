import fc from "fast-check";
import { expect, it } from "vitest";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { Random } from "../random.ts";
import { mean } from "../statistics/descriptive.ts";
import { splitFor } from "./folds.ts";
import { type Outcome, scoresOf } from "./scores.ts";
import { tracingSettingsSchema } from "./settings.ts";
import { contrast, summarize } from "./summary.ts";

/** Few distinct chances, so that many are tied. */
const outcome = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(1)), { maxLength: 12 }).map(
  (rows): Outcome => ({
    chances: [0.5, 0.4, ...rows.map(([tenths]) => tenths / 10)],
    correct: [0, 1, ...rows.map(([, right]) => right)],
  }),
);
const cohort = fc.array(outcome, { minLength: 2, maxLength: 6 });

describeWith("Python", "against SciPy", (python) => {
  it("has the AUC of Mann and Whitney's U, and the cross-entropy", () => {
    const cohorts = fc.sample(cohort, { seed: 1, numRuns: 40 });
    const cases = cohorts.map((students) => [
      students.flatMap(({ chances }) => chances),
      students.flatMap(({ correct }) => correct),
    ]);
    const imports = `import numpy as np; from scipy import stats
def scores(p, y): return [stats.mannwhitneyu(p[y], p[~y]).statistic / y.sum() / (~y).sum(), -stats.bernoulli.logpmf(y, p).mean()]`;
    const expected = askPython<number[]>(python, imports, "scores(np.array(case[0]), np.array(case[1]) == 1)", cases);
    expect(cohorts.map(scoresOf).map(({ auc, loss }) => [auc.value, loss.value])).toEqual(
      expected.map((pair) => pair.map((value) => expect.closeTo(value, 10))),
    );
  });
});

it("knows each score without each student, as scoring the others would give it", () => {
  const property = fc.property(cohort, (students) => {
    const scores = scoresOf(students);
    for (const left of students.keys()) {
      const others = scoresOf(students.toSpliced(left, 1));
      for (const metric of ["auc", "accuracy", "loss"] as const)
        expect(scores[metric].without[left]).toBeCloseTo(others[metric].value, 10);
    }
  });
  fc.assert(property, { seed: 1 });
});

it("covers the truth, and finds no difference between equal models, about 95 times in 100", () => {
  const random = new Random(1);
  const logistic = (value: number): number => 1 / (1 + Math.exp(-value));
  // Students differ in ability and in how much they answer, and each model misjudges each student in its own way.
  const student = (): Outcome[] => {
    const ability = random.normal();
    const truths = Array.from({ length: 3 + random.below(25) }, () => ability + random.normal());
    const correct = truths.map((truth) => Number(random.next() < logistic(truth)));
    return [random.normal(), random.normal()].map((bias) => ({
      correct,
      chances: truths.map((truth) => logistic(truth + bias)),
    }));
  };
  const studies = Array.from({ length: 400 }, () => {
    const folds = [0, 1].map(() => Array.from({ length: 30 }, student));
    const [one, other] = [0, 1].map((model) => folds.map((students) => scoresOf(students.map((each) => each[model]))));
    return { auc: summarize(one).auc, p: contrast(one, other, "auc").p };
  });
  const isNear95 = (share: number): boolean => share > 0.92 && share < 0.98;
  const truth = mean(studies.map(({ auc }) => auc.mean));
  expect(mean(studies.map(({ auc }) => Number(auc.low <= truth && truth <= auc.high)))).toSatisfy(isNear95);
  expect(mean(studies.map(({ p }) => Number(p > 0.05)))).toSatisfy(isNear95);
});

it("tests each student once, and by default chooses the epoch on none of that fold", () => {
  const property = fc.property(
    fc.integer({ min: 20, max: 90 }),
    fc.integer({ min: 2, max: 10 }),
    fc.nat(),
    (students, folds, seed) => {
      const splits = Array.from({ length: folds }, (_, fold) =>
        splitFor(students, fold, tracingSettingsSchema.parse({ folds, seed })),
      );
      const everyone = [...Array(students).keys()];
      const sorted = (lists: number[][]): number[] => lists.flat().sort((one, other) => one - other);
      expect(sorted(splits.map(({ test }) => test))).toEqual(everyone);
      for (const split of splits) expect(sorted(Object.values(split))).toEqual(everyone);
    },
  );
  fc.assert(property, { seed: 1 });
});
