import { UNANSWERED_CURVE } from "../../core/jobs/tutoring.ts";
import { type CheckedCondition, checkVerdict, contrastChecks } from "../../core/tutoring/check-contrasts.ts";
import { aspectsOf, confoundsOf, type Design, GPT, STUDENTSIM } from "../../core/tutoring/conditions.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { CurvePoint } from "../jobs/curves.ts";
import { adapterOf } from "./reward-spec.ts";
import type { TutorComparison } from "./tutor-comparison.ts";
import { TutorCondition, TutorResult } from "./tutor-condition.ts";
import type { TutorTraining } from "./tutor-training.ts";

/** Null until it has been checked. */
export async function checkedCondition(
  loaders: Loaders,
  { id, name }: TutorCondition,
): Promise<CheckedCondition | null> {
  const results = await loaders.allBy(TutorResult, "conditionId", id);
  return results.length === 0
    ? null
    : { name, means: new Map(results.map(({ studentId, means }) => [studentId, means])) };
}

async function designOf(
  { lab: { db } }: Context,
  training: TutorTraining,
  conditions: TutorCondition[],
): Promise<Design> {
  const adapter = await adapterOf(db, training);
  const jobId = conditions.find(({ name }) => name === GPT)?.trainJobId;
  const unanswered = jobId ? await db.sum(CurvePoint, "value", { jobId, name: UNANSWERED_CURVE }) : null;
  return {
    conditions: conditions.map(({ name }) => name),
    recipe: training.settings,
    seed: training.seed,
    simulator: adapter?.studentId ? `the simulator of ${adapter.name}` : "the pooled simulator",
    endpoint: training.endpoint,
    unanswered: unanswered ?? 0,
  };
}

function notesOn({ endpoint, episodes, gates, settings }: TutorTraining, { lab }: Context): string[] {
  const why = lab.configuration.endpoints.length === 0 ? "No GPT endpoint is configured" : "No endpoint was chosen";
  const notes = [
    endpoint === null && `${why}, so there is no ${GPT} condition.`,
    `The held-out reward is the one that ${STUDENTSIM} was trained on, so it favours that condition. People's ratings decide which tutor is better.`,
    !("baseModel" in settings) &&
      "A compact tutor chooses among facts that are read off the board, so it makes no false claim.",
    settings.gateForm === "paper" &&
      "The paper's gates shrink losses too, which rewards false guidance whenever the student gets worse.",
    gates?.judge && `The gates' labels are partly model-labelled, by ${gates.judge}.`,
    ...(episodes?.notes ?? []),
  ];
  return notes.filter((note) => typeof note === "string");
}

export async function compareTutors(context: Context, training: TutorTraining): Promise<TutorComparison> {
  const { loaders } = context;
  const conditions = await loaders.allBy(TutorCondition, "trainingId", training.id);
  const checked = await Promise.all(conditions.map((condition) => checkedCondition(loaders, condition)));
  const contrasts = contrastChecks(
    checked.filter((condition) => condition !== null),
    training.seed,
  );
  const design = await designOf(context, training, conditions);
  const { datasetId } = found(await loaders.byId(Experiment, training.experimentId), "experiment");
  return {
    provenance: found(await loaders.byId(Dataset, datasetId), "dataset").provenance,
    aspects: aspectsOf(design),
    confounds: confoundsOf(design),
    contrasts,
    verdict: checkVerdict(contrasts),
    notes: notesOn(training, context),
  };
}
