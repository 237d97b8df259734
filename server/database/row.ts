import { Column, type EntityManager, ForeignKey, Generated, Index, PrimaryGeneratedColumn } from "typeorm";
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

/** The embedded database slows down on parameters of many megabytes. */
const ROWS_PER_INSERT = 1000;

/** In order. The rows travel as one JSON parameter, which is several times as fast as TypeORM's parameter per cell. */
export async function insertAll<Entity extends Row>(
  db: EntityManager,
  entity: RowClass<Entity>,
  rows: Partial<Entity>[],
): Promise<void> {
  const { tableName, columns } = db.dataSource.getMetadata(entity);
  const given = columns.filter(({ propertyName }) => rows.some((row) => propertyName in row));
  const names = given.map(({ databaseName }) => `"${databaseName}"`).join(", ");
  const insert = `INSERT INTO ${tableName} (${names}) SELECT ${names} FROM json_populate_recordset(NULL::${tableName}, $1)`;
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    await db.query(insert, [JSON.stringify(rows.slice(start, start + ROWS_PER_INSERT))]);
  }
}
