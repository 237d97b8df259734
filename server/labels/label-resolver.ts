import type { Row, RowClass } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { LEADS, READERS } from "../users/role.ts";
import { changeTags, labelsOf, setArchived, setNote, tagsInUse } from "./label-service.ts";
import { Labels } from "./labels.ts";

const IdsArg = (): ParameterDecorator =>
  Arg("ids", () => [ID], "Experiments, evaluation runs or datasets, in any mix.");

@Resolver()
export class LabelResolver {
  @Query(READERS, () => [String], "The tags in use, the commonest first.")
  tags(@Ctx() { lab }: Context): Promise<string[]> {
    return tagsInUse(lab.db);
  }

  @Mutation(LEADS, () => [Labels], "Adds and removes tags, and leaves the other tags alone.")
  changeTags(
    @Ctx() { lab }: Context,
    @IdsArg() ids: string[],
    @Arg("add", () => [String], "Tags to add, such as `baseline` or `paper:table-2`.", NULLABLE) add?: string[],
    @Arg("remove", () => [String], "Tags to remove.", NULLABLE) remove?: string[],
  ): Promise<Labels[]> {
    return changeTags(lab.db, ids, { add, remove });
  }

  @Mutation(LEADS, () => Labels, "Replaces a note.")
  setNote(
    @Ctx() { lab }: Context,
    @IdArg("experiment, evaluation run or dataset") id: string,
    @Arg("note", () => String, "Viewers see it, so keep learners' names out.") note: string,
  ): Promise<Labels> {
    return setNote(lab.db, id, note);
  }

  @Mutation(LEADS, () => [ID], "Takes things out of the default lists. Gives those that were not archived before.")
  archive(@Ctx() { lab }: Context, @IdsArg() ids: string[]): Promise<string[]> {
    return setArchived(lab.db, ids, true);
  }

  @Mutation(LEADS, () => [ID], "Undoes `archive`. Gives those that were archived before.")
  unarchive(@Ctx() { lab }: Context, @IdsArg() ids: string[]): Promise<string[]> {
    return setArchived(lab.db, ids, false);
  }
}

function labelsField(entity: RowClass<Row>): new () => object {
  @Resolver(() => entity)
  class LabelsField {
    @FieldResolver(() => Labels, "Its tags and note, and whether it is archived.")
    labels(@Root() { id }: Row, @Ctx() { loaders }: Context): Promise<Labels> {
      return labelsOf(loaders, id);
    }
  }
  return LabelsField;
}

export const [ExperimentLabels, RunLabels, DatasetLabels] = [Experiment, EvaluationRun, Dataset].map(labelsField);
