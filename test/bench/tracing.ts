/** A whole cross-validation of SAKT and of SAKT-MI against PyTorch, each on one core with the same folds and epochs. */
import { execFileSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { setUpTrainer, trainerPython } from "../../apps/runner/language-model/environment.ts";
import { InputError } from "../../core/input-error.ts";
import { splitFor } from "../../core/tracing/folds.ts";
import { tracingSettingsSchema } from "../../core/tracing/settings.ts";
import { summarize } from "../../core/tracing/summary.ts";
import { readLog } from "../../formats/answer-logs/read-log.ts";
import { crossValidate, plainWindows } from "../support/tracing.ts";

const TARGETS = [
  ["sakt", 1],
  ["sakt-mi", 2],
] as const;
/** Neither side stops early, so that both take the same steps. */
const EPOCHS = 3;

export async function benchmarkTracing(path?: string): Promise<boolean> {
  if (!path) throw new InputError("Give an answer log with times.");
  await setUpTrainer();
  const { log } = await readLog([{ name: basename(path), open: () => createReadStream(path) }]);
  const settings = tracingSettingsSchema.parse({ epochs: EPOCHS, patience: EPOCHS });
  const folds = Array.from({ length: settings.folds }, (_, fold) => splitFor(log.students.length, fold, settings));
  const windows = log.students.map((history) => plainWindows(history, settings.window));

  const rows = [];
  for (const [model, target] of TARGETS) {
    const start = performance.now();
    const { auc } = summarize(await crossValidate(log, model, settings));
    const seconds = (performance.now() - start) / 1000;
    const input = JSON.stringify({ model, settings, folds, windows, items: log.items.length });
    const env = { ...process.env, PYTHONPATH: "test/support" };
    const peer = JSON.parse(execFileSync(trainerPython(), ["test/bench/sakt_peer.py"], { input, env }).toString());
    rows.push({
      model,
      "ours, s": Number(seconds.toFixed(1)),
      "PyTorch, s": Number(peer.seconds.toFixed(1)),
      ratio: Number((peer.seconds / seconds).toFixed(2)),
      target,
      "our AUC": auc.mean.toFixed(3),
      "PyTorch's": peer.auc.toFixed(3),
    });
  }
  console.table(rows);
  return rows.every(({ ratio, target }) => ratio >= target);
}
