import { type Contrast, contrastControls, contrastSystems, type System } from "../../core/comparison/contrasts.ts";
import { verdictOn } from "../../core/comparison/verdict.ts";
import { Dataset } from "../datasets/dataset.ts";
import { caveatOf, EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Job } from "../jobs/job.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";
import { type Entrant, inputsOnlyOf, whatDiffers } from "./comparability.ts";
import type { Comparison } from "./comparison.ts";
import { publishedTable } from "./published-table.ts";

const PAIRED_COLUMNS = ["studentId", "fidelity", "responsiveness", "noGuidance", "shuffledGuidance"] as const;

async function entrantOf(loaders: Loaders, run: EvaluationRun): Promise<Entrant> {
  const [experiment, simulator] = await Promise.all([
    loaders.byId(Experiment, run.experimentId),
    loaders.byId(Simulator, run.simulatorId),
  ]);
  const dataset = await loaders.byId(Dataset, found(experiment, "experiment").datasetId);
  return { run, simulator: found(simulator, "simulator"), dataset: found(dataset, "dataset") };
}

/** Datasets with the same test records list the same students in the same order, under other ids. */
async function systemOf(loaders: Loaders, { run, dataset }: Entrant, home: Dataset, name: string): Promise<System> {
  const [theirs, ours] =
    dataset.id === home.id
      ? [[], []]
      : await Promise.all([dataset, home].map(({ id }) => loaders.allBy(Student, "datasetId", id)));
  const atHome = new Map(theirs.map(({ id }, index) => [id, ours[index].id]));
  const results = await loaders.columnsBy(StudentResult, "runId", run.id, PAIRED_COLUMNS);
  return { name, scores: new Map(results.map((result) => [atHome.get(result.studentId) ?? result.studentId, result])) };
}

/** Runs of different experiments can share a name. */
export function distinctNames(runs: EvaluationRun[]): string[] {
  const names = runs.map(({ name }) => name);
  return names.map((name, index) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} #${index + 1}`));
}

/** Pairs the first entrant with each of the others. */
async function pairUp(
  loaders: Loaders,
  entrants: Entrant[],
): Promise<Pick<Comparison, "systems" | "contrasts" | "controls" | "verdict">> {
  const [first] = entrants;
  const names = distinctNames(entrants.map(({ run }) => run));
  const [reference, ...others] = await Promise.all(
    entrants.map((entrant, index) => systemOf(loaders, entrant, first.dataset, names[index])),
  );
  const withInputs = (contrast: Contrast): Comparison["contrasts"][number] => {
    const baseline = entrants[names.indexOf(contrast.baseline)] ?? first;
    return {
      ...contrast,
      onlySystemHad: inputsOnlyOf(first, baseline),
      onlyBaselineHad: inputsOnlyOf(baseline, first),
    };
  };
  const contrasts = reference ? contrastSystems(reference, others, first.run.seed).map(withInputs) : [];
  const controls = reference ? contrastControls(reference, first.run.seed).map(withInputs) : [];
  return { systems: entrants.map(({ run }) => run), contrasts, controls, verdict: verdictOn(contrasts) };
}

export function aboutTheData(
  { provenance, report, domain }: Dataset,
  runs: EvaluationRun[],
): Pick<Comparison, "provenance" | "published" | "notes"> {
  const caveats = runs.flatMap((run) => (caveatOf(run) ? [`${run.name}: ${caveatOf(run)}`] : []));
  const leaks = (report?.leakage ?? []).map((leak) => `Leakage: ${leak}`);
  return { provenance, published: publishedTable(domain), notes: [...leaks, ...caveats, ...(report?.notes ?? [])] };
}

/** Each simulator is represented by its latest run under `protocol`, or failing that by its first. */
export function representatives(runs: EvaluationRun[], protocol: string): EvaluationRun[] {
  const chosen = new Map<string, EvaluationRun>();
  for (const run of runs) {
    if (!chosen.has(run.simulatorId) || run.protocol === protocol) chosen.set(run.simulatorId, run);
  }
  return [...chosen.values()];
}

export async function compareExperiment(
  loaders: Loaders,
  experiment: Experiment,
  protocol = experiment.protocol,
  referenceName?: string,
): Promise<Comparison> {
  const dataset = found(await loaders.byId(Dataset, experiment.datasetId), "dataset");
  const runs = representatives(await loaders.allBy(EvaluationRun, "experimentId", experiment.id), protocol);
  const skipped = runs.filter(({ status }) => status === "SKIPPED");
  const entrants = await Promise.all(
    runs.filter(({ status }) => status === "SUCCEEDED").map((run) => entrantOf(loaders, run)),
  );
  const candidates = runs.filter((run) => run.protocol === protocol && run.status !== "SKIPPED");
  const named = candidates.find(({ name }) => name === (referenceName ?? "studentsim"));
  if (referenceName) found(named, "simulator under this protocol");
  const reference = entrants.find(({ run }) => run === (named ?? candidates[0]));

  const obstacles = entrants.map((entrant) => {
    if (reference) return whatDiffers(reference, entrant);
    return entrant.run.protocol === protocol ? null : `It was scored under ${entrant.run.protocol}.`;
  });
  const comparable = entrants.filter((_, index) => !obstacles[index]);
  const paired = await pairUp(
    loaders,
    reference ? [reference, ...comparable.filter((entrant) => entrant !== reference)] : [],
  );
  const about = aboutTheData(dataset, runs);
  for (const run of skipped)
    about.notes.push(`${run.name} was left out. ${(await loaders.byId(Job, run.jobId))?.phase}`);
  return {
    ...paired,
    ...about,
    ...(!reference && { systems: comparable.map(({ run }) => run) }),
    protocol,
    complete: entrants.length + skipped.length === runs.length,
    unpaired: entrants.flatMap(({ run }, index) => (obstacles[index] ? [{ run, reason: obstacles[index] }] : [])),
  };
}

export async function compareRuns(loaders: Loaders, ids: string[]): Promise<Comparison> {
  const runs = await Promise.all(ids.map(async (id) => found(await loaders.byId(EvaluationRun, id), "run")));
  const unfinished = runs.find(({ status }) => status !== "SUCCEEDED");
  if (unfinished) throw new Refusal("CONFLICT", `The run of ${unfinished.name} has not succeeded.`);
  const entrants = await Promise.all(runs.map((run) => entrantOf(loaders, run)));
  const [obstacle] = entrants.flatMap((entrant) => whatDiffers(entrants[0], entrant) ?? []);
  if (obstacle) throw new Refusal("CONFLICT", `These runs cannot be paired. ${obstacle}`);
  const about = aboutTheData(entrants[0].dataset, runs);
  return { ...(await pairUp(loaders, entrants)), ...about, protocol: runs[0].protocol, complete: true, unpaired: [] };
}
