import { GraphQLJSONObject } from "graphql-scalars";
import type { Domain } from "../../core/records.ts";
import { Experiment } from "../experiments/experiment.ts";
import { StoredFile } from "../files/stored-file.ts";
import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  IdArg,
  InputType,
  Int,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, oneOf } from "../graphql/list.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { importJobOf } from "../jobs/job-service.ts";
import { JobStatus } from "../jobs/job-status.ts";
import { LABEL_FILTERS, searchWithLabels } from "../labels/label-filters.ts";
import { Student } from "../students/student.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Dataset, DatasetKind, datasetStatus } from "./dataset.ts";
import { deleteDataset, importDataset, renameDataset } from "./dataset-service.ts";

const datasets = defineList(Dataset, {
  filters: {
    search: searchWithLabels(["item.name", "item.contentHash"], "name, content hash"),
    ...LABEL_FILTERS,
    kind: equals("item.kind", () => DatasetKind, "Only those of records, or only answer logs."),
    domain: equals(
      "(CASE item.kind WHEN 'RECORDS' THEN item.domain END)",
      () => DomainEnum,
      "Only those with records in this domain.",
    ),
    provenance: equals("item.provenance", () => Provenance, "Only real, or only synthetic ones."),
    status: oneOf(`(${datasetStatus("item")})`, JobStatus, "Only those whose import has one of these statuses."),
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    NAME: BY_NAME,
    STUDENT_COUNT: { sql: "item.studentCount", description: "By how many students it has." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@InputType("Which files to import, and how to split them. What is left out is fitted to the data.")
class ImportDatasetInput {
  @Field(() => [ID], "What `POST /files?name=NAME` answered for each file.")
  uploadIds!: string[];

  @Field(() => String, "Viewers see it, so keep learners' names out.", NULLABLE)
  name?: string | null;

  @Field(
    () => DatasetKind,
    "Unless given, tables that say right or wrong and not what was answered make an answer log.",
    NULLABLE,
  )
  kind?: DatasetKind | null;

  @Field(() => DomainEnum, "Told from the files unless given.", NULLABLE)
  domain?: Domain | null;

  @Field(
    () => GraphQLJSONObject,
    "For a table: by our key for a column, its header in the file. See `inspectUploads`.",
    NULLABLE,
  )
  columns?: object | null;

  @Field(() => Boolean, "The records were generated, and every figure on them should say so.", NULLABLE)
  synthetic?: boolean | null;

  @Field(() => Boolean, "Import even if test data is found in training data. Every comparison then says so.", NULLABLE)
  allowLeakage?: boolean | null;

  @Field(() => Int, "Take this many students, those with the most records.", NULLABLE)
  studentCount?: number | null;

  @Field(() => [String], "Take these students, by their names in the files.", NULLABLE)
  studentNames?: string[] | null;

  @Field(() => Int, "Training records per student.", NULLABLE)
  trainRecords?: number | null;

  @Field(() => Int, "Test records per student.", NULLABLE)
  testRecords?: number | null;

  @Field(() => Int, "Decides the pool's sample and the guidance's wording. 42 unless given.", NULLABLE)
  seed?: number | null;
}

@ObjectType("A file that a dataset was made from.")
class SourceFile {
  @Field(() => ID, "Good for `GET /files/ID`, and for `importDataset` with other options.")
  id!: string;

  @Field(() => String, "Its name when it was uploaded.")
  name!: string;

  @Field(() => Float, "Its size.")
  bytes!: number;

  @Field(() => String, "Its hash.")
  sha256!: string;
}

@Resolver(() => Dataset)
export class DatasetResolver {
  @Query(READERS, () => datasets.Connection, "Datasets.")
  datasets(@Ctx() context: Context, @Args(() => datasets.Args) args: ListArgs): Promise<Connection<Dataset>> {
    return datasets.page(context, args);
  }

  @Query(READERS, () => Dataset, "One dataset.", NULLABLE)
  dataset(@Ctx() { loaders }: Context, @IdArg("dataset") id: string): Promise<Dataset | null> {
    return loaders.byId(Dataset, id);
  }

  @FieldResolver(() => Int, "The seed of its import.")
  seed(@Root() dataset: Dataset): number {
    return dataset.options.seed;
  }

  @FieldResolver(
    () => [SourceFile],
    "The files that it was made from, but for any that an erasure has deleted. Leads only.",
    NULLABLE,
  )
  async sourceFiles(@Root() dataset: Dataset, @Ctx() context: Context): Promise<StoredFile[] | null> {
    const files = await Promise.all(dataset.uploadIds.map((id) => context.loaders.byId(StoredFile, id)));
    return forLeads(
      context,
      files.flatMap((file) => (file?.name ? file : [])),
    );
  }

  @FieldResolver(() => Job, "The job that makes it.")
  importJob(@Root() dataset: Dataset, @Ctx() context: Context): Promise<Job> {
    return importJobOf(context, dataset.id);
  }

  @FieldResolver(() => [Student], "All its students. `Query.students` pages, sorts and searches them.")
  students(@Root() dataset: Dataset, @Ctx() { loaders }: Context): Promise<Student[]> {
    return loaders.allBy(Student, "datasetId", dataset.id);
  }

  @FieldResolver(() => [Experiment], "The experiments on it.")
  experiments(@Root() dataset: Dataset, @Ctx() { loaders }: Context): Promise<Experiment[]> {
    return loaders.allBy(Experiment, "datasetId", dataset.id);
  }

  @Mutation(LEADS, () => Dataset, "Queues an import. Experiments can be launched on the dataset at once.")
  importDataset(
    @Ctx() { lab }: Context,
    @Arg("input", () => ImportDatasetInput, "The files and the split.") input: ImportDatasetInput,
  ): Promise<Dataset> {
    return importDataset(lab, input);
  }

  @Mutation(LEADS, () => Dataset, "Renames a dataset.")
  renameDataset(
    @Ctx() { lab }: Context,
    @IdArg("dataset") id: string,
    @Arg("name", () => String, "The new name.") name: string,
  ): Promise<Dataset> {
    return renameDataset(lab, id, name);
  }

  @Mutation(LEADS, () => ID, "Deletes a dataset that no experiment or tracing uses, with its students and files.")
  async deleteDataset(@Ctx() { lab }: Context, @IdArg("dataset") id: string): Promise<string> {
    await deleteDataset(lab, id);
    return id;
  }
}
