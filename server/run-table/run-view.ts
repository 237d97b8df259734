import { Column, Entity, type EntityManager } from "typeorm";
import { z } from "zod";
import { Row } from "../database/row.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { Field, InputType, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { Archived } from "../labels/label-filters.ts";
import { columnNamed } from "./run-columns.ts";
import { matchesWhere, ORDER_BY, orderOf, WHERE } from "./run-sql.ts";

const ABOUT = {
  name: "Unique in the lab.",
  columns: "Names of `runColumns`, from left to right.",
  search: "Text to search for.",
  archived: "What it does with archived runs.",
};

@Entity("run_views")
@ObjectType("A saved state of the runs table, which the whole lab sees.")
export class RunView extends Row {
  @Column("text", { unique: true })
  @Field(() => String, ABOUT.name)
  name!: string;

  @Column("text", { array: true })
  @Field(() => [String], ABOUT.columns)
  columns!: string[];

  @Column("text")
  @Field(() => String, ABOUT.search)
  search!: string;

  @Column("text")
  @Field(() => String, WHERE)
  where!: string;

  @Column("text")
  @Field(() => String, ORDER_BY)
  orderBy!: string;

  @Column("text")
  @Field(() => Archived, ABOUT.archived)
  archived!: Archived;
}

@InputType("A state of the runs table.")
export class RunViewInput {
  @Field(() => String, ABOUT.name)
  name!: string;

  @Field(() => [String], ABOUT.columns)
  columns!: string[];

  @Field(() => String, ABOUT.search, NULLABLE)
  search?: string | null;

  @Field(() => String, WHERE, NULLABLE)
  where?: string | null;

  @Field(() => String, ORDER_BY, NULLABLE)
  orderBy?: string | null;

  @Field(() => Archived, ABOUT.archived, NULLABLE)
  archived?: Archived | null;
}

const viewSchema = z.object({
  name: nameSchema,
  columns: z.array(z.string().max(200).refine(columnNamed, "not one of `runColumns`")).max(100),
  search: z.string().max(200).default(""),
  where: z.string().default(""),
  orderBy: z.string().max(200).default("created DESC"),
  archived: z.enum(Archived).default("HIDDEN"),
});

export async function saveRunView(db: EntityManager, input: RunViewInput): Promise<RunView> {
  const view = validated(viewSchema, input);
  // Both throw, so that no view is saved that could not be opened.
  matchesWhere(view.where, String);
  orderOf(view.orderBy);
  await db.upsert(RunView, view, ["name"]);
  return db.findOneByOrFail(RunView, { name: view.name });
}
