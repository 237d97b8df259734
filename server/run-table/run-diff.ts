/** Sets what went into several runs side by side. Nothing here may hold an outside name or a file's name. */
import { z } from "zod";
import { sum } from "../../core/statistics/descriptive.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { found, validated } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Prior } from "../priors/prior.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";
import { TrackedRun } from "../tracking/tracked-run.ts";

export const MAX_DIFFED_RUNS = 50;
const idsSchema = z.object({ ids: z.array(z.string()).min(1).max(MAX_DIFFED_RUNS) });

@ObjectType("One setting, or one fact about the data, in each of several runs.")
export class RunAspect {
  @Field(() => String, "What it is about, such as `Recipe` or `Data`.")
  group!: string;

  @Field(() => String, "What it is. Unique within its group.")
  name!: string;

  @Field(() => [String], "In the order of the runs. Null for a run that lacks it.", { nullable: "items" })
  values!: (string | null)[];

  @Field(() => Boolean, "Whether any two of the values differ.")
  differs!: boolean;
}

/** By group, and then by name. */
type Facts = Record<string, Record<string, unknown>>;

function asText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  return typeof value === "string" ? value : JSON.stringify(value);
}

function sideBySide(runs: Facts[]): RunAspect[] {
  return Object.keys(runs[0]).flatMap((group) => {
    const facts = runs.map((run) => new Map(Object.entries(run[group])));
    return [...new Set(facts.flatMap((each) => [...each.keys()]))].flatMap((name) => {
      const values = facts.map((each) => asText(each.get(name)));
      return values.every((value) => value === null)
        ? []
        : [{ group, name, values, differs: new Set(values).size > 1 }];
    });
  });
}

interface Inputs {
  run: EvaluationRun;
  simulator: Simulator;
  experiment: Experiment;
  dataset: Dataset;
  students: Student[];
  priors: (Prior | null)[];
}

async function inputsOf(loaders: Loaders, id: string): Promise<Inputs> {
  const run = found(await loaders.byId(EvaluationRun, id), "run");
  const simulator = found(await loaders.byId(Simulator, run.simulatorId), "simulator");
  const experiment = found(await loaders.byId(Experiment, run.experimentId), "experiment");
  const dataset = found(await loaders.byId(Dataset, experiment.datasetId), "dataset");
  const students = await loaders.allBy(Student, "datasetId", dataset.id);
  const priors = await Promise.all(experiment.priorIds.map((priorId) => loaders.byId(Prior, priorId)));
  return { run, simulator, experiment, dataset, students, priors };
}

const byName = (values: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).sort(([one], [other]) => one.localeCompare(other)));

function factsOf({ run, simulator, experiment, dataset, students, priors }: Inputs, first: Set<string>): Facts {
  const total = (split: "train" | "test", kind: "singleTurn" | "guided"): number =>
    sum(students.map((student) => student[split][kind]));
  return {
    Run: {
      Simulator: simulator.name,
      Family: simulator.family,
      Inputs: simulator.inputs?.join(", "),
      Priors:
        priors.map((prior) => (prior ? `${prior.name} (${prior.file.sha256.slice(0, 8)})` : "deleted")).join(", ") ||
        null,
      Recipe: experiment.recipeName,
      Seed: run.seed,
      Protocol: run.protocol,
      "Grammar checker": run.checker,
      Provenance: run.provenance,
    },
    Recipe: byName(experiment.settings ?? {}),
    Data: {
      Dataset: dataset.name,
      "Content hash": dataset.contentHash,
      "Test hash": dataset.testHash,
      "Import seed": dataset.options.seed,
      Students: students.length,
      // Pseudonyms hold within one dataset only.
      "Students also in the first run": students.filter(({ outsideName }) => first.has(outsideName)).length,
      "Pool, single-turn": dataset.pool?.singleTurn,
      "Pool, guided": dataset.pool?.guided,
      "Training, single-turn": total("train", "singleTurn"),
      "Training, guided": total("train", "guided"),
      "Test, single-turn": total("test", "singleTurn"),
      "Test, guided": total("test", "guided"),
      "Guidance from": dataset.report?.guidanceSources.join(", ") || null,
    },
  };
}

export async function diffRuns(loaders: Loaders, ids: string[]): Promise<RunAspect[]> {
  const runs = await Promise.all(validated(idsSchema, { ids }).ids.map((id) => inputsOf(loaders, id)));
  const first = new Set(runs[0].students.map(({ outsideName }) => outsideName));
  return sideBySide(runs.map((run) => factsOf(run, first)));
}

export async function diffTrackedRuns(loaders: Loaders, ids: string[]): Promise<RunAspect[]> {
  const facts = validated(idsSchema, { ids }).ids.map(async (id) => {
    const { paramValues, tagValues, experimentName } = found(await loaders.byId(TrackedRun, id), "tracked run");
    const params = Object.entries(paramValues).map(([name, values]) => [name, values.at(-1)]);
    return {
      Run: { "MLflow experiment": experimentName },
      Params: byName(Object.fromEntries(params)),
      Tags: byName(tagValues),
    };
  });
  return sideBySide(await Promise.all(facts));
}
