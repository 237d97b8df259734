/** Finds a name in the text of every table, and replaces it where people write freely. */

import type { EntityManager } from "typeorm";
import { giveWay } from "../database/give-way.ts";
import type { Mention } from "./erasure.ts";
import { type NamePattern, occursIn } from "./name-pattern.ts";

/** Nothing depends on the wording of these. A name in any other column is left, and the receipt says so. */
const FREE_TEXT: Record<string, string[]> = {
  assignments: ["draft", "answers", "skipReason"],
  cached_replies: ["reply"],
  command_runs: ["parameters"],
  conditions: ["name", "source"],
  curve_points: ["name"],
  datasets: ["name", "report"],
  evaluation_runs: ["warning"],
  experiments: ["name", "question"],
  files: ["name"],
  jobs: ["name", "phase", "error"],
  labels: ["note", "tags"],
  log_lines: ["message"],
  recipes: ["description"],
  registrations: ["statement"],
  run_views: ["name", "search", "where"],
  simulators: ["description"],
  studies: ["name", "instructions", "studentProfile"],
  study_events: ["action"],
  study_items: ["sentences"],
  study_positions: ["label"],
  sweeps: ["name", "question"],
  tracings: ["name"],
  tracked_batches: ["metrics"],
  tracked_chunks: ["metric"],
  tracked_experiments: ["name", "tags"],
  tracked_runs: ["name", "latestPoints", "paramValues", "tagValues"],
  tutor_trainings: ["name"],
};

/** Scripts choose the keys of these tables' JSON too. */
const HAS_FREE_KEYS = /^tracked_/;

/** These go with their rows, or are edited by other means. */
const HANDLED_ELSEWHERE = ["students.outsideName", "datasets.options", "lichess_accounts.username"];

interface TextColumn {
  table: string;
  column: string;
}

function replaced(value: unknown, replace: (text: string) => string, inKeys: boolean): unknown {
  if (typeof value === "string") return replace(value);
  if (Array.isArray(value)) return value.map((each) => replaced(each, replace, inKeys));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [
    inKeys ? replace(key) : key,
    replaced(each, replace, inKeys),
  ]);
  return Object.fromEntries(entries);
}

function textColumns(db: EntityManager): TextColumn[] {
  return db.dataSource.entityMetadatas.flatMap(({ tableName: table, columns }) =>
    columns
      .filter(({ type, isVirtualProperty }) => !isVirtualProperty && ["text", "json", "jsonb"].includes(String(type)))
      .map(({ databaseName: column }) => ({ table, column }))
      .filter(({ column }) => !HANDLED_ELSEWHERE.includes(`${table}.${column}`)),
  );
}

async function rowsWith(
  db: EntityManager,
  { table, column }: TextColumn,
  pattern: NamePattern,
): Promise<{ value: unknown }[]> {
  const candidates: { value: unknown }[] = await db.query(
    `SELECT to_json("${column}") AS value FROM ${table} WHERE "${column}"::text ~ $1`,
    [pattern.inSql],
  );
  return candidates.filter(({ value }) => {
    const texts: string[] = [];
    replaced(value, (text) => String(texts.push(text)), HAS_FREE_KEYS.test(table));
    return texts.some((text) => occursIn(text, pattern));
  });
}

const isFreeText = ({ table, column }: TextColumn): boolean => FREE_TEXT[table]?.includes(column) ?? false;

interface Mentions {
  scrubbed: Mention[];
  remaining: Mention[];
}

/** With a `replacement`, call it in a transaction. Without one it only counts. */
export async function scrubMentions(db: EntityManager, pattern: NamePattern, replacement?: string): Promise<Mentions> {
  const mentions: Mentions = { scrubbed: [], remaining: [] };
  for (const where of textColumns(db)) {
    const { table, column } = where;
    const rows = await rowsWith(db, where, pattern);
    if (replacement === undefined) await giveWay(db);
    if (rows.length === 0) continue;
    mentions[isFreeText(where) ? "scrubbed" : "remaining"].push({ place: `${table}.${column}`, rows: rows.length });
    if (replacement === undefined || !isFreeText(where)) continue;
    const replace = (text: string): string => text.replace(pattern.inText, replacement);
    const changes = rows.map(({ value }) => [value, replaced(value, replace, HAS_FREE_KEYS.test(table))]);
    const cell = (side: number): string =>
      `(jsonb_populate_record(NULL::${table}, jsonb_build_object('${column}', change->${side})))."${column}"`;
    await db.query(
      `UPDATE ${table} SET "${column}" = ${cell(1)} FROM jsonb_array_elements($1) change WHERE "${column}" = ${cell(0)}`,
      [JSON.stringify(changes)],
    );
  }
  return mentions;
}
