import type { Baseline } from "../../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import type { EvaluateInput } from "../../../core/jobs/evaluation.ts";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import { compactFamilyOf } from "../domains/index.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines } from "../json-lines.ts";
import type { Simulate } from "./simulate.ts";

/** A baseline reads no guidance, so its controls are its answer. */
async function openBaseline(
  baseline: Baseline<unknown>,
  pool: FileRef,
  context: JobContext,
): Promise<Simulate<unknown>> {
  const answerTo = baseline.prepare(baseline.inputs.includes("pool") ? await readJsonLines(context, pool) : []);
  return async ({ student, records }) => {
    const train = await readJsonLines<LearnerRecord<unknown>>(context, student.train);
    return records.map((record) => {
      const answer = answerTo(record, train);
      const controls = record.kind === "guided" && { withoutGuidance: answer, withShuffledGuidance: answer };
      return { recordId: record.id, answer, ...controls };
    });
  };
}

export async function openSimulator(
  { domain, simulator, students, seed }: EvaluateInput,
  context: JobContext,
): Promise<Simulate<unknown>> {
  const rules = DOMAIN_RULES[domain];
  switch (simulator.kind) {
    case "compact":
      return (await compactFamilyOf(domain)).open(simulator.pooled, context);
    case "baseline":
      return openBaseline(rules.baselines[simulator.name], simulator.pool, context);
    case "prior":
      // The server offers it for chess alone.
      return (await (
        await import("../domains/chess/prior-baseline.ts")
      ).openPriorBaseline(simulator.priors, context)) as Simulate<unknown>;
    case "stored":
      return async ({ student }) => (student.predictions ? readJsonLines(context, student.predictions) : []);
    case "language-model":
      return (await import("../language-model/model-simulator.ts")).openModel(simulator, rules, context);
    case "traced":
      // The server offers it for math alone.
      return (await (
        await import("../tracing/traced-simulator.ts")
      ).openTraced(simulator, seed, context)) as Simulate<unknown>;
    case "prompted":
      return (await import("../endpoints/prompted-simulator.ts")).openPrompted(simulator, rules, context);
    case "submitted":
      return (await import("../authors/submitted-simulator.ts")).openSubmitted(simulator, students, context);
  }
}
