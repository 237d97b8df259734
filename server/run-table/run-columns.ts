/** The columns of the runs table, and where SQL finds each. */
import type { EntityManager } from "typeorm";
import { runStatus } from "../evaluations/evaluation-run.ts";
import { defineEnum, Field, ObjectType } from "../graphql/decorators.ts";
import { succeededUnless, UNSUCCESSFUL_JOBS } from "../jobs/job-status.ts";
import { meanOf, RUN_MEANS } from "./run-means.ts";

export const RunColumnType = defineEnum("RunColumnType", "What a column of the runs table holds.", {
  TEXT: "Text, compared in any letter case.",
  NUMBER: "A number.",
  METRIC: "A mean over students.",
  TIME: "A time, compared with one such as '2027-01-31' or '2027-01-31T12:00Z'.",
  TAGS: "Tags. A comparison holds if it holds for any of them.",
  SETTING: "A recipe's setting: a number, a text, true or false.",
});
export type RunColumnType = keyof typeof RunColumnType;

@ObjectType("Something that evaluation runs can be filtered and sorted by.")
export class RunColumn {
  @Field(() => String, "What `where` and `orderBy` call it.")
  name!: string;

  @Field(() => String, "Its heading.")
  label!: string;

  @Field(() => RunColumnType, "What it holds.")
  type!: RunColumnType;
}

/** Other tables than the runs', the first of which is called `source`. `link` is the run's column with its id. */
interface Source {
  from: string;
  link: string;
}

export interface ColumnSql extends RunColumn {
  sql: string;
  source?: Source;
}

const EXPERIMENT = { from: "experiments source", link: `item."experimentId"` };
const DATASET = { ...EXPERIMENT, from: `experiments source JOIN datasets dataset ON dataset.id = source."datasetId"` };
const SWEEP = { ...EXPERIMENT, from: `experiments source JOIN sweeps sweep ON sweep.id = source."sweepId"` };
const LABELS = { from: "labels source", link: "item.id" };
const EXPERIMENT_LABELS = { ...LABELS, link: EXPERIMENT.link };

export const RUN_STATUS = succeededUnless(`item."jobId" IN ${UNSUCCESSFUL_JOBS}`, runStatus("item"));

const FIXED: ColumnSql[] = [
  { name: "name", label: "Simulator", type: "TEXT", sql: "item.name" },
  { name: "experiment", label: "Experiment", type: "TEXT", sql: "source.name", source: EXPERIMENT },
  { name: "sweep", label: "Sweep", type: "TEXT", sql: "sweep.name", source: SWEEP },
  { name: "status", label: "Status", type: "TEXT", sql: RUN_STATUS },
  { name: "provenance", label: "Provenance", type: "TEXT", sql: "item.provenance" },
  { name: "protocol", label: "Protocol", type: "TEXT", sql: "item.protocol" },
  { name: "recipe", label: "Recipe", type: "TEXT", sql: `source."recipeName"`, source: EXPERIMENT },
  { name: "seed", label: "Seed", type: "NUMBER", sql: "item.seed" },
  { name: "dataset", label: "Dataset", type: "TEXT", sql: "dataset.name", source: DATASET },
  { name: "domain", label: "Domain", type: "TEXT", sql: "dataset.domain", source: DATASET },
  { name: "students", label: "Students", type: "NUMBER", sql: `dataset."studentCount"`, source: DATASET },
  { name: "tags", label: "Tags", type: "TAGS", sql: "source.tags", source: LABELS },
  { name: "experimentTags", label: "Experiment's tags", type: "TAGS", sql: "source.tags", source: EXPERIMENT_LABELS },
  { name: "note", label: "Note", type: "TEXT", sql: "nullif(source.note, '')", source: LABELS },
  { name: "created", label: "Created", type: "TIME", sql: `item."createdAt"` },
  ...Object.entries(RUN_MEANS).map(
    ([metric, label]): ColumnSql => ({ name: `metrics.${metric}`, label, type: "METRIC", sql: meanOf(metric) }),
  ),
];

export function columnNamed(name: string): ColumnSql | undefined {
  const setting = /^settings\.(\w+)$/.exec(name)?.[1];
  if (!setting) return FIXED.find((column) => column.name === name);
  const sql = `nullif(source.settings -> '${setting}', 'null')`;
  return { name, label: setting, type: "SETTING", sql, source: EXPERIMENT };
}

export const COLUMN_NAMES = `${FIXED.map(({ name }) => name).join(", ")} and settings.NAME`;

/** Those of settings are taken from the latest experiment with each recipe in each domain. */
export async function runColumns(db: EntityManager): Promise<RunColumn[]> {
  const settings = await db.query<{ key: string }[]>(
    `SELECT DISTINCT key FROM experiments, jsonb_object_keys(settings) key WHERE serial IN (
       SELECT max(source.serial) FROM ${DATASET.from} GROUP BY source."recipeName", dataset.domain
     ) ORDER BY key`,
  );
  return [...FIXED, ...settings.flatMap(({ key }) => columnNamed(`settings.${key}`) ?? [])];
}
