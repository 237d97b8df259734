import { countOf, formatEnum } from "../../core/format.ts";
import { Adapter } from "../adapters/adapter.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Job } from "../jobs/job.ts";
import type { JobKind } from "../jobs/job-kind.ts";
import { Prior } from "../priors/prior.ts";
import { Study } from "../studies/study.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import type { LineageMark, LineageNode } from "./lineage-node.ts";

/** These have a node even before they have trained anything, and after that has been withdrawn. */
const TRAINED: Partial<Record<JobKind, string>> = {
  TRAIN_POOLED: "Pooled",
  TRAIN_NAIVE: "Naive",
  TRAIN_STUDENTS: "Students",
};

/** From the experiment and its priors on, each after its sources. */
export async function experimentNodes(
  { lab, loaders }: Context,
  experiment: Experiment,
  isStale: boolean,
): Promise<LineageNode[]> {
  const { id: experimentId, datasetId, priorIds } = experiment;
  const [jobs, adapters, runs, trainings, studies, priors, withdrawals] = await Promise.all([
    loaders.allBy(Job, "experimentId", experimentId),
    loaders.allBy(Adapter, "experimentId", experimentId),
    loaders.allBy(EvaluationRun, "experimentId", experimentId),
    loaders.allBy(TutorTraining, "experimentId", experimentId),
    loaders.allBy(Study, "experimentId", experimentId),
    Promise.all(priorIds.map((id) => loaders.byId(Prior, id))),
    lab.db.sql<{ id: string }[]>`SELECT job.id FROM withdrawals JOIN jobs job ON job.id = "jobId"
      WHERE job."experimentId" = ${experimentId} AND status <> 'SUCCEEDED'`,
  ]);
  const makers = jobs.filter(({ id, kind }) => TRAINED[kind] || adapters.some(({ jobId }) => jobId === id));
  const jobOfAdapter = new Map<string | null, string>(adapters.map(({ id, jobId }) => [id, jobId]));
  const pooledJobId = makers.find(({ kind }) => kind === "TRAIN_POOLED")?.id;

  const makersBefore = (job?: Job): string[] =>
    job?.dependencyIds.filter((id) => makers.some((maker) => maker.id === id)) ?? [];
  const marksOf = (own: Job[]): LineageMark[] => [
    ...(own.some(({ id }) => withdrawals.some((job) => job.id === id)) ? ["WITHDRAWN" as const] : []),
    ...(own.some(({ reusedFromId }) => reusedFromId) ? ["REUSED" as const] : []),
  ];
  const stale: LineageMark[] = isStale ? ["STALE"] : [];

  const made: (Omit<LineageNode, "sources"> & { sources: (string | undefined)[] })[] = [
    ...makers.map((job) => {
      const own = adapters.filter(({ jobId }) => jobId === job.id);
      return {
        key: job.id,
        kind: "ADAPTERS" as const,
        name: TRAINED[job.kind] ?? job.name,
        detail: own.length > 0 ? countOf(own.length, "adapter") : null,
        status: job.status,
        marks: [...stale, ...marksOf([job])],
        sources: [...makersBefore(job), ...own.map(({ parentId }) => jobOfAdapter.get(parentId))],
        memberIds: own.map(({ id }) => id),
      };
    }),
    ...runs.map(({ id, name, protocol, status, jobId, rescoresRunId }) => {
      const own = jobs.filter((job) => job.id === jobId);
      const sources = rescoresRunId ? [rescoresRunId] : makersBefore(own[0]);
      return { key: id, kind: "RUN" as const, name, detail: protocol, status, marks: marksOf(own), sources };
    }),
    ...trainings.map(({ id, name, recipeName, status, adapterId }) => ({
      key: id,
      kind: "TUTOR_TRAINING" as const,
      name,
      detail: recipeName,
      status,
      marks: marksOf(jobs.filter(({ tutorTrainingId }) => tutorTrainingId === id)),
      sources: [adapterId ? jobOfAdapter.get(adapterId) : pooledJobId],
    })),
    ...studies.map(({ id, name, state }) => ({
      key: id,
      kind: "STUDY" as const,
      name,
      detail: formatEnum(state),
      marks: [],
      sources: trainings.filter(({ studyId }) => studyId === id).map((training) => training.id),
    })),
  ];
  const priorNodes = priors.flatMap((prior): LineageNode[] =>
    prior ? [{ key: prior.id, kind: "PRIOR", name: prior.name, marks: [], sources: [] }] : [],
  );
  const { name, recipeName: detail, status } = experiment;
  const sources = [datasetId, ...priorNodes.map(({ key }) => key)];
  return [
    ...priorNodes,
    { key: experimentId, kind: "EXPERIMENT", name, detail, status, marks: stale, sources },
    ...made.map((node) => {
      const known = [...new Set(node.sources)].flatMap((key) => (key && key !== node.key ? [key] : []));
      return { ...node, experimentId, sources: known.length > 0 ? known : [experimentId] };
    }),
  ];
}
