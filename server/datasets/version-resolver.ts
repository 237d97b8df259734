import { Adapter } from "../adapters/adapter.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, FieldResolver, ID, IdArg, Mutation, NULLABLE, Resolver, Root } from "../graphql/decorators.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Student } from "../students/student.ts";
import { LEADS } from "../users/role.ts";
import { Dataset } from "./dataset.ts";
import { addFiles, retrainOnLatest, takesVersions } from "./version-service.ts";

/** An import that failed has made no version. */
async function versionsOf(loaders: Loaders, { id, seriesId }: Dataset): Promise<Dataset[]> {
  const series = await loaders.allBy(Dataset, "seriesId", seriesId);
  return series
    .filter((each) => each.id === id || (each.status !== "FAILED" && each.status !== "CANCELLED"))
    .toSorted((one, other) => one.version - other.version);
}

async function newerThan(loaders: Loaders, dataset: Dataset): Promise<Dataset | null> {
  const versions = await versionsOf(loaders, dataset);
  return versions.findLast(({ version, contentHash }) => contentHash && version > dataset.version) ?? null;
}

async function isStale(loaders: Loaders, experiment: Experiment | null): Promise<boolean> {
  const dataset = experiment && (await loaders.byId(Dataset, experiment.datasetId));
  return Boolean(dataset && (await newerThan(loaders, dataset)));
}

@Resolver(() => Dataset)
export class DatasetVersionResolver {
  @FieldResolver(() => [Dataset], "It and its other versions, oldest first, with any that is being imported.")
  versions(@Root() dataset: Dataset, @Ctx() { loaders }: Context): Promise<Dataset[]> {
    return versionsOf(loaders, dataset);
  }

  @FieldResolver(() => Dataset, "The latest version that has been imported, if it is newer than this.", NULLABLE)
  newerVersion(@Root() dataset: Dataset, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return newerThan(loaders, dataset);
  }

  @FieldResolver(() => Boolean, "Whether it is of a kind that records can be added to.")
  takesVersions(@Root() dataset: Dataset): boolean {
    return takesVersions(dataset);
  }

  @Mutation(LEADS, () => Dataset, "Queues the import of a new version: the same students and options, with more files.")
  addToDataset(
    @Ctx() { lab }: Context,
    @IdArg("latest version") id: string,
    @Arg("uploadIds", () => [ID], "What `POST /files?name=NAME` answered for each file.") uploadIds: string[],
    @Arg("studentNames", () => [String], "Learners who join the students.", NULLABLE) studentNames?: string[] | null,
    @Arg(
      "replace",
      () => Boolean,
      "These files hold the earlier records too, and take the earlier files' place.",
      NULLABLE,
    )
    replace?: boolean | null,
  ): Promise<Dataset> {
    return addFiles(lab, id, { uploadIds, studentNames, replace });
  }
}

@Resolver(() => Experiment)
export class StaleExperimentResolver {
  @FieldResolver(() => Boolean, "Whether its dataset has a newer version.")
  isStale(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<boolean> {
    return isStale(loaders, experiment);
  }

  @Mutation(LEADS, () => Experiment, "Launches an experiment like a stale one on the latest version of its dataset.")
  retrainOnLatestVersion(@Ctx() { lab }: Context, @IdArg("experiment") id: string): Promise<Experiment> {
    return retrainOnLatest(lab, id);
  }
}

@Resolver(() => Adapter)
export class StaleAdapterResolver {
  @FieldResolver(() => Boolean, "Whether the dataset that it was trained on has a newer version.")
  async isStale(@Root() adapter: Adapter, @Ctx() { loaders }: Context): Promise<boolean> {
    return isStale(loaders, await loaders.byId(Experiment, adapter.experimentId));
  }
}

@Resolver(() => Student)
export class StudentVersionResolver {
  @FieldResolver(() => [Student], "The same learner in each version of the dataset, oldest first, this one included.")
  async versions(@Root() student: Student, @Ctx() { loaders }: Context): Promise<Student[]> {
    const dataset = await loaders.byId(Dataset, student.datasetId);
    const versions = dataset ? await versionsOf(loaders, dataset) : [];
    const namesakes = await loaders.allBy(Student, "pseudonym", student.pseudonym);
    return versions.flatMap(({ id }) => namesakes.filter(({ datasetId }) => datasetId === id));
  }
}
