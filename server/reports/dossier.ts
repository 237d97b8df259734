import { Adapter } from "../adapters/adapter.ts";
import type { Comparison } from "../comparison/comparison.ts";
import { Dataset } from "../datasets/dataset.ts";
import type { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import type { Prior } from "../priors/prior.ts";
import { priorsWith } from "../priors/prior-service.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";

/** What a report may say of an experiment. The fields that can name a learner or a file are left out. */
export interface Dossier {
  experiment: Experiment;
  comparison: Comparison;
  dataset: Omit<Dataset, "options">;
  students: Pick<Student, "train" | "test">[];
  simulators: Omit<Simulator, "spec">[];
  adapters: Adapter[];
  priors: Pick<Prior, "rating" | "file">[];
  jobs: Pick<Job, "id" | "name" | "status" | "tutorTrainingId" | "reusedFromId">[];
}

export async function dossierOf(
  { lab, loaders }: Context,
  experiment: Experiment,
  comparison: Comparison,
): Promise<Dossier> {
  const { id, datasetId, priorIds } = experiment;
  return {
    experiment,
    comparison,
    dataset: found(await loaders.byId(Dataset, datasetId), "dataset"),
    students: await loaders.allBy(Student, "datasetId", datasetId),
    simulators: await loaders.allBy(Simulator, "experimentId", id),
    adapters: await loaders.allBy(Adapter, "experimentId", id),
    priors: await priorsWith(lab.db, priorIds),
    jobs: await loaders.allBy(Job, "experimentId", id),
  };
}
