import {
  Column,
  type EntityManager,
  ForeignKey,
  Generated,
  Index,
  PrimaryGeneratedColumn,
  type QueryDeepPartialEntity,
} from "typeorm";
import { Field, ID, ObjectType } from "../graphql/decorators.ts";

/** What every entity has. */
@ObjectType("Something stored.")
export abstract class Row {
  @PrimaryGeneratedColumn("uuid")
  @Field(() => ID, "Unique, and never used again.")
  id!: string;

  /** Orders rows that share a timestamp. */
  @Column("bigint")
  @Generated("increment")
  @Index()
  serial!: number;

  @Column("timestamptz", { default: () => "now()" })
  @Field(() => Date, "When it was made.")
  createdAt!: Date;
}

export type RowClass<Entity extends Row> = new () => Entity;

/** An indexed column that holds another row's id. Unless told otherwise, this row goes when that one does. */
export function References(
  target: () => RowClass<Row>,
  {
    nullable = false,
    onDelete = "CASCADE",
  }: { nullable?: boolean; onDelete?: "CASCADE" | "SET NULL" | "NO ACTION" } = {},
): PropertyDecorator {
  return (prototype, property) => {
    Column("uuid", { nullable })(prototype, property);
    ForeignKey(target, { onDelete })(prototype, property);
    Index()(prototype, property);
  };
}

/** Few enough to stay under the protocol's limit on parameters. */
const ROWS_PER_INSERT = 500;

export async function insertAll<Entity extends Row>(
  db: EntityManager,
  entity: RowClass<Entity>,
  rows: QueryDeepPartialEntity<Entity>[],
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    await db.insert(entity, rows.slice(start, start + ROWS_PER_INSERT));
  }
}
