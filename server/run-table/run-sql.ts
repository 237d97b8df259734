/** Turns the runs table's filter and order into SQL. Other tables are read once each, and never once per run. */
import { z } from "zod";
import { InputError, quote } from "../../core/input-error.ts";
import type { Bind, Order } from "../graphql/list.ts";
import { type Comparison, type Condition, type Literal, parseCondition } from "./condition.ts";
import { COLUMN_NAMES, type ColumnSql, columnNamed, type RunColumnType } from "./run-columns.ts";

export const WHERE =
  "A condition on `runColumns`, such as `metrics.fidelity > 0.5 AND (seed IN (1, 2) OR tags = 'paper')`.";
export const ORDER_BY = "One of `runColumns` and a direction, such as `settings.rank DESC`, in place of `sort`.";

const TEXT = { accepts: z.string(), wanted: "text in quotes" };
const NUMBER = { accepts: z.number(), wanted: "a number" };
const LITERALS: Record<RunColumnType, { accepts: z.ZodType; wanted: string }> = {
  TEXT,
  TAGS: TEXT,
  NUMBER,
  METRIC: NUMBER,
  TIME: {
    accepts: z.union([z.iso.date(), z.iso.datetime({ offset: true })]),
    wanted: "a time such as '2027-01-31' or '2027-01-31T12:00Z'",
  },
  SETTING: { accepts: z.unknown(), wanted: "any value" },
};

function requireColumn(name: string): ColumnSql {
  const column = columnNamed(name);
  if (!column) throw new InputError(`There is no column ${quote(name)}. The columns are ${COLUMN_NAMES}.`);
  return column;
}

function compare({ type, sql }: ColumnSql, { operator, values }: Comparison, bind: Bind): string {
  const against = (own: string, other: (value: Literal) => string): string =>
    `${own} ${operator} (${values.map(other).join(", ")})`;
  const asText = (own: string): string => against(`lower(${own})`, (value) => `lower(${bind(String(value))})`);
  if (type === "TAGS" && operator === "IN")
    return `CAST(lower(CAST(${sql} AS text)) AS text[]) && ARRAY[${values.map((tag) => `lower(${bind(tag)})`)}]`;
  if (type === "TAGS")
    return operator === "EXISTS" ? `${sql} <> '{}'` : `EXISTS (SELECT FROM unnest(${sql}) tag WHERE ${asText("tag")})`;
  const exists = type === "METRIC" ? `${sql} > '-Infinity'` : `${sql} IS NOT NULL`;
  if (operator === "EXISTS") return exists;
  if (type === "TEXT") return asText(sql);
  if (type === "TIME") return against(sql, (value) => bind(new Date(String(value))));
  if (type !== "SETTING") return `${against(sql, (value) => `CAST(${bind(value)} AS float8)`)} AND ${exists}`;
  if (operator === "LIKE") return asText(`${sql} #>> '{}'`);
  const asJson = against(sql, (value) => `CAST(${bind(JSON.stringify(value))} AS jsonb)`);
  // PostgreSQL puts all JSON in one order, in which any text is less than any number.
  return operator === "IN" ? asJson : `${asJson} AND jsonb_typeof(${sql}) = '${typeof values[0]}'`;
}

/** Only a comparison that `mustHold` for the whole to hold can use an index by itself. */
function sqlOf(condition: Condition, bind: Bind, mustHold: boolean): string {
  if ("not" in condition) return `NOT (${sqlOf(condition.not, bind, false)})`;
  if ("parts" in condition) {
    const { parts, joinedBy } = condition;
    return parts.map((part) => `(${sqlOf(part, bind, mustHold && joinedBy === "AND")})`).join(` ${joinedBy} `);
  }
  const column = requireColumn(condition.column);
  const { name, type, source } = column;
  const { accepts, wanted } = LITERALS[type];
  if (!condition.values.every((value) => accepts.safeParse(value).success))
    throw new InputError(`Compare ${name} with ${wanted}.`);
  if (condition.operator === "LIKE" && LITERALS[type] !== TEXT && type !== "SETTING")
    throw new InputError(`LIKE is for text, which ${name} is not.`);
  const test = compare(column, condition, bind);
  if (type === "METRIC" && !mustHold)
    return `item.serial IN (SELECT item.serial FROM evaluation_runs item WHERE ${test})`;
  return source ? `${source.link} IN (SELECT source.id FROM ${source.from} WHERE ${test})` : test;
}

export function matchesWhere(text: string, bind: Bind): string {
  const condition = parseCondition(text);
  return condition ? sqlOf(condition, bind, true) : "true";
}

/** What stands for a missing value, so that such runs come lowest. */
const LOWEST: Partial<Record<RunColumnType, string>> = { NUMBER: "-1", SETTING: "'null'" };

export function orderOf(text: string): Order {
  const parts = /^(\S+)(?:\s+(asc|desc))?$/i.exec(text.trim());
  if (!parts) throw new InputError(`The order ${quote(text)} is not a column followed by ASC or DESC.`);
  const { name: by, type, sql, source } = requireColumn(parts[1]);
  const direction = parts[2]?.toUpperCase() === "DESC" ? "DESC" : "ASC";
  if (type === "TIME") return { by, direction, sql: "item.serial" };
  const key = type === "TAGS" ? `lower(array_to_string(${sql}, ' '))` : type === "TEXT" ? `lower(${sql})` : sql;
  if (!source) return { by, direction, sql: key };
  // The offset keeps PostgreSQL from folding the subquery in, and then computing the key for each run.
  const subquery = `(SELECT source.id, ${key} AS key FROM ${source.from} OFFSET 0)`;
  const join = { subquery, on: `joined.id = ${source.link}` };
  return { by, direction, sql: `coalesce(joined.key, ${LOWEST[type] ?? "''"})`, join };
}
