import { expect, it } from "vitest";
import { describeWith } from "../../../test/support/prerequisites.ts";
import { askPython } from "../../../test/support/python.ts";
import { Random } from "../../random.ts";
import { calibrated, calibrationErrorOf, f1Of, fitPlatt } from "./calibration.ts";

const ORACLE = `
import numpy as np
from scipy import optimize, special, stats
from scipy.spatial import distance
def oracle(scores, labels):
    x, y = np.array(scores), np.array(labels)
    t = np.where(y, (y.sum() + 1) / (y.sum() + 2), 1 / ((~y).sum() + 2))
    loss = lambda w: -(t * special.log_expit(w[0] * x + w[1]) + (1 - t) * special.log_expit(-w[0] * x - w[1])).sum()
    w = optimize.minimize(loss, [0, 0], tol=1e-10).x
    p = special.expit(w[0] * x + w[1])
    gaps = stats.binned_statistic(p, p - y, "sum", bins=10, range=(0, 1)).statistic
    return [*w, 1 - distance.dice(p >= 0.5, y), np.abs(gaps).sum() / len(x)]`;

describeWith("Python", "against SciPy", (python) => {
  it("gives the same Platt fit, F1 and calibration error, from noise to separable scores", () => {
    const random = new Random(1);
    const cases = [0, 1, 3, 30].map((gap) => {
      const labels = Array.from({ length: 300 }, () => random.next() < 0.2);
      return { labels, scores: labels.map((label) => random.normal() + gap * Number(label) - 4) };
    });
    const expected = askPython<number[]>(python, ORACLE, "oracle(**case)", cases);
    for (const [index, { scores, labels }] of cases.entries()) {
      const fit = fitPlatt(scores, labels);
      const chances = scores.map((score) => calibrated(score, fit));
      const detected = chances.map((chance) => chance >= 0.5);
      const found = [fit.slope, fit.intercept, f1Of(detected, labels), calibrationErrorOf(chances, labels)];
      expect(found).toEqual(expected[index].map((value) => expect.closeTo(value, 4)));
    }
  });
});

it("gives the base rate where the scores say nothing, or a class never occurs", () => {
  expect(calibrated(2, fitPlatt([2, 2, 2, 2], [true, true, false, false]))).toBeCloseTo(0.5);
  expect(calibrated(1, fitPlatt([-1, 0, 1], [false, false, false]))).toBeCloseTo(1 / 5);
  expect(f1Of([false], [false])).toBe(0);
});
