/** A look at uploads before they are imported, for choosing a table's columns. */
import { GraphQLJSONObject } from "graphql-scalars";
import { z } from "zod";
import { importOptionsSchema } from "../../core/jobs/import.ts";
import type { Domain } from "../../core/records.ts";
import { previewLog } from "../../formats/answer-logs/preview.ts";
import { identify } from "../../formats/identify.ts";
import { previewAnswerTable } from "../../formats/math/preview.ts";
import { sourceFiles } from "../files/uploads.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, Field, ID, NULLABLE, ObjectType, Query, Resolver } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { validated } from "../graphql/errors.ts";
import { LEADS } from "../users/role.ts";
import { DatasetKind } from "./dataset.ts";
import { uploadIdsSchema } from "./dataset-service.ts";

@ObjectType("Something that is read from a table, and the column that it would be read from.")
class TableField {
  @Field(() => String, "Its key in `columns`.")
  key!: string;

  @Field(() => String, "What the column should hold.")
  description!: string;

  @Field(() => Boolean, "Whether the table cannot be read without it.")
  required!: boolean;

  @Field(() => String, "The column's header, as given or proposed.", NULLABLE)
  header!: string | null;
}

@ObjectType("The top of a table, with a proposal for how to read it.")
class TablePreview {
  @Field(() => String, "The file's name.")
  name!: string;

  @Field(() => [String], "Its columns.")
  headers!: string[];

  @Field(() => [[String]], "Its first rows.")
  rows!: string[][];

  @Field(() => [TableField], "What would be read from where.")
  fields!: TableField[];

  @Field(() => String, "Why it cannot be read that way. Null if it can.", NULLABLE)
  problem!: string | null;
}

@ObjectType("What some uploads appear to hold.")
class Inspection {
  @Field(() => DomainEnum, "The domain that they would be imported into.")
  domain!: Domain;

  @Field(() => Boolean, "Whether they are in the StudentSim authors' layout, and so are split already.")
  isAuthorsLayout!: boolean;

  @Field(() => Boolean, "Whether they say right or wrong and not what was answered, so that they can only be traced.")
  isOnlyAnswerLog!: boolean;

  @Field(() => TablePreview, "For math and answer logs: the answer table, or the first of them.", NULLABLE)
  table!: TablePreview | null;
}

const inspectionSchema = z.object({ uploadIds: uploadIdsSchema, columns: importOptionsSchema.shape.columns });

@Resolver()
export class InspectionResolver {
  @Query(LEADS, () => Inspection, "Tells the domain of uploads, and proposes how to read a table.")
  async inspectUploads(
    @Ctx() { lab }: Context,
    @Arg("uploadIds", () => [ID], "What `POST /files?name=NAME` answered for each file.") uploadIds: string[],
    @Arg("domain", () => DomainEnum, "Told from the files unless given.", NULLABLE) chosen?: Domain,
    @Arg("columns", () => GraphQLJSONObject, "As for `importDataset`.", NULLABLE) columns?: object,
    @Arg("kind", () => DatasetKind, "As for `importDataset`.", NULLABLE) wanted?: DatasetKind,
  ): Promise<Inspection> {
    const given = validated(inspectionSchema, { uploadIds, columns });
    const files = await sourceFiles(lab, given.uploadIds);
    const { domain, kind, isOnlyAnswerLog } = await identify(files, chosen ?? undefined, given.columns);
    const inspection: Inspection = { domain, isAuthorsLayout: kind === "authors", isOnlyAnswerLog, table: null };
    const isLog = wanted ? wanted === "ANSWER_LOG" : isOnlyAnswerLog;
    if (!isLog && (domain !== "math" || kind === "authors")) return inspection;
    const preview = isLog ? previewLog : previewAnswerTable;
    // Files of question details may come with the answers, which are the larger.
    for (const file of files.toSorted((one, other) => (other.bytes ?? 0) - (one.bytes ?? 0))) {
      const table = { name: file.name, ...(await preview(file, given.columns)) };
      if (!table.problem) return { ...inspection, table };
      inspection.table ??= table;
    }
    return inspection;
  }
}
