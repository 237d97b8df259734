/** Turns a table of filters and sorts into a connection's GraphQL types and its keyset query. */
import { Index, type SelectQueryBuilder } from "typeorm";
import { z } from "zod";
import type { Row, RowClass } from "../database/row.ts";
import { type Connection, connectionType, type Edge, PageArgs, pageOf } from "./connection.ts";
import type { Context } from "./context.ts";
import { ArgsType, defineEnum, Field, InputType, NULLABLE, type TypeThunk } from "./decorators.ts";
import { Refusal } from "./errors.ts";

const SortDirection = defineEnum("SortDirection", "Which way a list runs.", {
  ASC: "Smallest, earliest or A first.",
  DESC: "Largest, latest or Z first.",
});
type SortDirection = keyof typeof SortDirection;

/** Makes a parameter of a value, and gives its placeholder. */
export type Bind = (value: unknown) => string;

/** In all SQL here the listed table is called `item`. */
export interface Filter {
  type: TypeThunk;
  description: string;
  /** Stands in when the client gives nothing. */
  fallback?: unknown;
  /** `value` is the placeholder of what the client gave. `raw` is for a filter that has to take it apart. */
  where(value: string, context: Context, raw: { given: unknown; bind: Bind }): string;
}

export const equals = (sql: string, type: TypeThunk, description: string): Filter => ({
  type,
  description,
  where: (value) => `${sql} = ${value}`,
});

export const oneOf = (sql: string, members: object, description: string): Filter => ({
  type: () => [members],
  description,
  where: (value) => `${sql} = ANY(${value})`,
});

/** `strpos` and not LIKE, so that a % in the search is only a %. */
export function contains(columns: string[], value: string): string {
  const text = columns.length === 1 ? columns[0] : `concat_ws(' ', ${columns.join(", ")})`;
  return `strpos(lower(${text}), lower(${value})) > 0`;
}

/** Whether the row of `table` that `link` points to has the text in its name. That table is read once. */
export const isNamed = (link: string, table: string, value: string): string =>
  `${link} IN (SELECT id FROM ${table} WHERE ${contains(["name"], value)})`;

export const search = (columns: string[], what: string): Filter => ({
  type: () => String,
  description: `Text in the ${what}, in any letter case.`,
  where: (value) => contains(columns, value),
});

/** `sql` must never be null, or rows would fall between pages. */
interface Sort {
  sql: string;
  description: string;
}

/** A sort that no enum could list, such as by any recipe setting. */
export interface Order {
  by: string;
  direction: SortDirection;
  sql: string;
  /** A subquery in brackets that `sql` reads as `joined`. It has at most one row for each item. */
  join?: { subquery: string; on: string };
}

export const BY_CREATION: Sort = { sql: "item.serial", description: "By when it was made." };
export const BY_NAME: Sort = { sql: "lower(item.name)", description: "By name." };

export interface ListArgs extends PageArgs {
  filter?: Record<string, unknown> | null;
  sort?: { by: string; direction: SortDirection } | null;
}

export interface List<Entity extends Row> {
  Connection: new () => object;
  Args: new () => ListArgs;
  /** `scope` holds the columns that the caller may not choose. `order` takes the place of `args.sort`. */
  page(context: Context, args: ListArgs, scope?: Partial<Entity>, order?: Order): Promise<Connection<Entity>>;
}

const cursorSchema = z.tuple([z.string(), z.string(), z.int()]);

function readCursor(cursor: string, sortedBy: string, field: string): [key: string, serial: number] {
  try {
    const [by, key, serial] = cursorSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
    if (by === sortedBy) return [key, serial];
  } catch {
    // Refused below, like the cursor of another sort.
  }
  throw new Refusal("BAD_USER_INPUT", `${field}: not a cursor of this list and sort.`, field);
}

export function defineList<Entity extends Row, SortName extends string>(
  entity: RowClass<Entity>,
  definition: {
    filters: Record<string, Filter>;
    sorts: Record<SortName, Sort>;
    defaultSort: { by: NoInfer<SortName>; direction: SortDirection };
    /** What a migration has made for it. TypeORM cannot describe these, and would drop any that it is not told of. */
    indexes?: string[];
  },
): List<Entity> {
  const { filters, defaultSort, indexes = [] } = definition;
  for (const name of indexes) Index(name, { synchronize: false })(entity);
  const sorts: Record<string, Sort> = definition.sorts;
  const sortNames = Object.fromEntries(Object.entries(sorts).map(([name, { description }]) => [name, description]));
  const SortField = defineEnum(`${entity.name}SortField`, `What ${entity.name} items can be sorted by.`, sortNames);

  @InputType("Conditions that must all hold.", `${entity.name}Filter`)
  class FilterInput {}
  for (const [name, { type, description }] of Object.entries(filters)) {
    Field(type, description, NULLABLE)(FilterInput.prototype, name);
  }

  @InputType("An order for the list. Ties keep the order in which they were made.", `${entity.name}Sort`)
  class SortInput {
    @Field(() => SortField, "What to sort by.")
    by!: string;

    @Field(() => SortDirection, "Which way.", { defaultValue: "ASC" })
    direction!: SortDirection;
  }

  @ArgsType()
  class Args extends PageArgs {
    @Field(() => FilterInput, "Which items to list.", NULLABLE)
    filter?: ListArgs["filter"];

    @Field(() => SortInput, `Unless given: ${defaultSort.by}, ${defaultSort.direction}.`, NULLABLE)
    sort?: ListArgs["sort"];
  }

  function page(
    context: Context,
    args: ListArgs,
    scope: Partial<Entity> = {},
    order?: Order,
  ): Promise<Connection<Entity>> {
    const matching = (): SelectQueryBuilder<Entity> => {
      const query = context.lab.db.createQueryBuilder(entity, "item").where(scope);
      let bound = 0;
      const bind: Bind = (value) => {
        query.setParameter(`value${++bound}`, value);
        return `:value${bound}`;
      };
      for (const [name, filter] of Object.entries(filters)) {
        const given = args.filter?.[name] ?? filter.fallback;
        if (given !== undefined) query.andWhere(`(${filter.where(bind(given), context, { given, bind })})`);
      }
      return query;
    };

    const fetch = async (limit: number, backward: boolean): Promise<Edge<Entity>[]> => {
      const sort = args.sort ?? defaultSort;
      const { by, direction, sql, join }: Order = order ?? { ...sort, sql: sorts[sort.by].sql };
      const query = matching().addSelect(`CAST(${sql} AS text)`, "sort_key");
      if (join) query.leftJoin(join.subquery, "joined", join.on);
      for (const field of ["after", "before"] as const) {
        const cursor = args[field];
        if (!cursor) continue;
        const [key, serial] = readCursor(cursor, by, field);
        const operator = (field === "after") === (direction === "ASC") ? ">" : "<";
        query.andWhere(`( ${sql} , item.serial ) ${operator} (:${field}Key, :${field}Serial)`);
        query.setParameters({ [`${field}Key`]: key, [`${field}Serial`]: serial });
      }
      const way = (direction === "ASC") !== backward ? "ASC" : "DESC";
      query.orderBy(`( ${sql} )`, way).addOrderBy("item.serial", way).limit(limit);
      const { entities, raw } = await query.getRawAndEntities<{ sort_key: string }>();
      return entities.map((node, index) => ({
        node,
        cursor: Buffer.from(JSON.stringify([by, raw[index].sort_key, node.serial])).toString("base64url"),
      }));
    };

    // TypeORM's own count is of distinct ids, which sorts them all.
    const count = async (): Promise<number> => (await matching().select("count(*)", "total").getRawOne()).total;
    return pageOf(args, fetch, count);
  }

  return { Connection: connectionType(entity), Args, page };
}
