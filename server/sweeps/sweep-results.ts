import { GraphQLJSONObject } from "graphql-scalars";
import { In } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import { isAt, pointsOf, referenceOf, type Settings } from "../../core/experiments/grid.ts";
import {
  type CellResult,
  SWEEP_METRIC_NAMES,
  type SweepMetric,
  summarizeSweep,
  type Trial,
} from "../../core/experiments/sweep-results.ts";
import { Dataset } from "../datasets/dataset.ts";
import { caveatOf, EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { Estimate } from "../graphql/estimate.ts";
import type { Sweep } from "./sweep.ts";

@ObjectType("One metric of one simulator at one point of a sweep.")
export class SweepResult implements CellResult {
  @Field(() => String, "The simulator's name.")
  simulator!: string;

  @Field(() => GraphQLJSONObject, "The value of each varied setting.")
  settings!: Settings;

  @Field(() => Boolean, "Whether the other points are tested against this one.")
  isReference!: boolean;

  @Field(() => Int, "How many experiments the point has.")
  seeds!: number;

  @Field(() => Int, "In how many of them this simulator has been evaluated.")
  finishedSeeds!: number;

  @Field(() => Estimate, "Over students, each averaged over the seeds. Null until every seed has finished.", NULLABLE)
  estimate!: Estimate | null;

  @Field(() => [Float], "Each seed's mean over those students.")
  seedMeans!: number[];

  @Field(() => Float, "The standard deviation of `seedMeans`. The intervals leave this out.", NULLABLE)
  seedDeviation!: number | null;

  @Field(() => Estimate, "This point minus the reference, paired by student. The interval is not corrected.", NULLABLE)
  difference!: Estimate | null;

  @Field(() => Float, "Two-sided, from a paired permutation test.", NULLABLE)
  pValue!: number | null;

  @Field(() => Float, "After Holm's correction over this list. It can rise until all points are in.", NULLABLE)
  adjustedPValue!: number | null;

  @Field(() => Boolean, "Whether `adjustedPValue` is at most 0.05.")
  significant!: boolean;
}

type Reader = Pick<Context, "lab" | "loaders">;

interface Member {
  experiment: Experiment;
  runs: EvaluationRun[];
}

/** With the runs that each was launched with, which all share a protocol. */
async function membersOf({ loaders }: Reader, { id }: Sweep): Promise<Member[]> {
  const experiments = await loaders.allBy(Experiment, "sweepId", id);
  return Promise.all(
    experiments.map(async (experiment) => {
      const runs = await loaders.allBy(EvaluationRun, "experimentId", experiment.id);
      return { experiment, runs: runs.filter(({ rescoresRunId, status }) => !rescoresRunId && status !== "SKIPPED") };
    }),
  );
}

export async function measuredMetrics(context: Reader, sweep: Sweep): Promise<SweepMetric[]> {
  const runs = (await membersOf(context, sweep)).flatMap((member) => member.runs);
  return SWEEP_METRIC_NAMES.filter((metric) => runs.some(({ metrics }) => metrics?.[metric]));
}

/** A sweep has many runs of each simulator, so each caveat is given once, with those that it is about. */
export async function caveatsOf(context: Reader, sweep: Sweep): Promise<string[]> {
  const { report } = found(await context.loaders.byId(Dataset, sweep.datasetId), "dataset");
  const runs = (await membersOf(context, sweep)).flatMap((member) => member.runs);
  const ofRuns = [...groupBy(runs, caveatOf)].flatMap(([caveat, own]) =>
    caveat ? `${[...new Set(own.map(({ name }) => name))].join(", ")}: ${caveat}` : [],
  );
  return [...(report?.leakage ?? []).map((leak) => `Leakage: ${leak}`), ...ofRuns];
}

/** For the simulators that all its experiments have. */
export async function resultsOf(context: Reader, sweep: Sweep, metric: SweepMetric): Promise<CellResult[]> {
  const members = await membersOf(context, sweep);
  const stored = await context.lab.db.find(StudentResult, {
    select: { id: true, runId: true, studentId: true, [metric]: true },
    where: { runId: In(members.flatMap(({ runs }) => runs.map(({ id }) => id))) },
    order: { serial: "ASC" },
  });
  const byRun = groupBy(stored, ({ runId }) => runId);

  function trialOf({ experiment: { seed }, runs }: Member, simulator: string): Trial {
    const run = runs.find(({ name, status }) => name === simulator && status === "SUCCEEDED");
    if (!run) return { seed, scores: null };
    const scores = (byRun.get(run.id) ?? []).flatMap(({ studentId, [metric]: score }): [string, number][] =>
      score === null ? [] : [[studentId, score]],
    );
    return { seed, scores: new Map(scores) };
  }

  const simulators = (members[0]?.runs ?? [])
    .map(({ name }) => name)
    .filter((name) => members.every(({ runs }) => runs.some((run) => run.name === name)));
  const cells = simulators.flatMap((simulator) =>
    pointsOf(sweep.axes).map((settings) => ({
      simulator,
      settings,
      isReference: isAt(referenceOf(sweep.axes), settings),
      trials: members
        .filter(({ experiment }) => isAt(settings, experiment.settings ?? {}))
        .map((member) => trialOf(member, simulator)),
    })),
  );
  return summarizeSweep(metric, cells, sweep.seeds[0]);
}
