import { SIMULATOR_INPUTS } from "../../core/domains/domain.ts";
import type { Domain } from "../../core/records.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  IdArg,
  InputType,
  Mutation,
  NULLABLE,
  ObjectType,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Recipe } from "../recipes/recipe.ts";
import { LEADS } from "../users/role.ts";
import { datasetExportPath } from "./export-routes.ts";
import { importRecipe } from "./recipe-import.ts";
import { importResults } from "./results-import.ts";
import { submitPredictions } from "./submission.ts";

@InputType("A model's raw answer to one test record.")
class PredictionInput {
  @Field(() => String, "The student's pseudonym, name in the source files, or id.")
  student!: string;

  @Field(() => String, "The test record's id.")
  record!: string;

  @Field(() => String, "What the model wrote. An empty answer counts as missing.")
  answer!: string;

  @Field(() => String, "Control: its answer when told of the mistake and nothing else.", NULLABLE)
  withoutGuidance?: string | null;

  @Field(() => String, "Control: its answer to guidance that was written for another problem.", NULLABLE)
  withShuffledGuidance?: string | null;
}

@ArgsType()
class SubmissionArgs {
  @Field(() => ID, "The experiment's id.")
  experimentId!: string;

  @Field(() => String, "What to call the simulator. It takes the place of a failed submission of that name.")
  name!: string;

  @Field(() => String, "What the model is.", NULLABLE)
  description?: string | null;

  @Field(
    () => [ID],
    "Tables of `student`, `record` and `answer`, or what the authors' commands write under `--raw-dir`.",
    NULLABLE,
  )
  uploadIds?: string[] | null;

  @Field(() => [PredictionInput], "In place of `uploadIds`, as many as fit in a request.", NULLABLE)
  predictions?: PredictionInput[] | null;

  @Field(
    () => [String],
    `What the model was shown besides the problem, out of: ${SIMULATOR_INPUTS.join(", ")}.`,
    NULLABLE,
  )
  inputs?: string[] | null;
}

@ObjectType(
  "The paths on this server from which a lead can download a dataset. Students appear under their pseudonyms.",
)
class DatasetExports {
  @Field(() => String, "A data folder in the StudentSim authors' layout, as a zip file.")
  zip!: string;

  @Field(() => String, "The same folder as a .tar.gz file.")
  tarGz!: string;

  @Field(() => String, "JSON Lines with each test record's id and conversation, for a model to answer.")
  testRecords!: string;
}

@Resolver(() => Dataset)
export class AuthorsResolver {
  @FieldResolver(() => DatasetExports, "Its downloads. Null until the import has succeeded.", NULLABLE)
  exports(@Root() { id, pool }: Dataset): DatasetExports | null {
    const path = (ending: string): string => datasetExportPath(id, ending);
    return pool && { zip: path("zip"), tarGz: path("tar.gz"), testRecords: path("jsonl") };
  }

  @Mutation(LEADS, () => Recipe, "Stores one of the StudentSim authors' training configs (YAML) as a recipe.")
  importRecipe(
    @Ctx() { lab }: Context,
    @IdArg("upload", "uploadId") uploadId: string,
    @Arg("name", () => String, "The file's name unless given.", NULLABLE) name?: string | null,
    @Arg("domain", () => DomainEnum, "Needed where neither `data_path` nor the file's name says.", NULLABLE)
    domain?: Domain | null,
  ): Promise<Recipe> {
    return importRecipe(lab, uploadId, { name, domain });
  }

  @Mutation(
    LEADS,
    () => EvaluationRun,
    "Adds the scores in the JSON that the StudentSim authors' `eval` or `baselines` wrote.",
  )
  importResults(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @IdArg("upload", "uploadId") uploadId: string,
    @Arg("name", () => String, "What to call the simulator. Made from the file's model unless given.", NULLABLE) name?:
      | string
      | null,
  ): Promise<EvaluationRun> {
    return importResults(lab, experimentId, uploadId, name);
  }

  @Mutation(
    LEADS,
    () => EvaluationRun,
    "Queues a job that scores answers made elsewhere. A bad row fails the job, whose error names it.",
  )
  submitPredictions(
    @Ctx() { lab }: Context,
    @Args(() => SubmissionArgs) submission: SubmissionArgs,
  ): Promise<EvaluationRun> {
    return submitPredictions(lab, submission);
  }
}
