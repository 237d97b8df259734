import { expect, it } from "vitest";
import { type TracingModel, tracingSettingsSchema } from "../../core/tracing/settings.ts";
import { notesOn } from "./findings.ts";

const settings = tracingSettingsSchema.parse({ epochs: 10 });

function notesFor(results: [model: TracingModel, auc: number, epoch: number][]): string[] {
  const runs = results.map(([name, mean]) => {
    const auc = { mean, sd: 0, low: mean, high: mean, n: 10 };
    return { id: name, name, metrics: { auc, accuracy: auc, loss: auc, answers: 100, calibration: [] } };
  });
  const folds = results.map(([runId, , epoch]) => ({ runId, result: { epoch, droppedRepeats: 0 } }));
  return notesOn(settings, { answerLog: null, report: null }, runs, folds);
}

it("has nothing to say of ordinary scores", () => {
  expect(
    notesFor([
      ["sakt", 0.75, 4],
      ["item-mean", 0.7, 0],
    ]),
  ).toEqual([]);
});

it("tells a model that has overfitted from one that was stopped too soon", () => {
  expect(
    notesFor([
      ["sakt", 0.65, 4],
      ["sakt-mi", 0.65, 10],
      ["item-mean", 0.7, 0],
    ]),
  ).toEqual([expect.stringContaining("(sakt) has overfitted"), expect.stringContaining("(sakt-mi), so more than 10")]);
});

it("suspects leakage above 0.9", () => {
  expect(
    notesFor([
      ["sakt", 0.93, 4],
      ["logistic", 0.89, 4],
    ]),
  ).toEqual([expect.stringContaining("(sakt) suggests leakage")]);
});
