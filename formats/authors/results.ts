/** The JSON that the authors' `eval` and `baselines` commands write with `--out`. */
import { z } from "zod";
import { InputError } from "../../core/input-error.ts";
import { DOMAINS, type Domain } from "../../core/records.ts";
import { mean } from "../../core/statistics/descriptive.ts";
import type { PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";
import { readLoneFile } from "./files-in.ts";
import { firstObjects } from "./json-rows.ts";
import { readJson } from "./whole-text.ts";

export const RESULT_METRICS = ["fidelity", "responsiveness"] as const;
export type ResultMetric = (typeof RESULT_METRICS)[number];

export interface StudentFigure {
  score: number;
  records: number | null;
  modes: { mode: string; records: number; responsiveness: number }[];
}

export interface Figures {
  mean: number;
  /** Empty for the earlier revision of `baselines`, which gives one figure. */
  students: Map<string, StudentFigure>;
  modes: Record<string, number>;
}

export interface Results extends Partial<Record<ResultMetric, Figures>> {
  command: "eval" | "baselines";
  domain: Domain;
  /** Which baseline, and its model. */
  baseline: string | null;
  model: string | null;
}

/** Scores are written in full or to four decimals. */
const TOLERANCE = 1e-4;

const OUT_OF_RANGE = "a score must be from 0 to 1";
const score = z.number().min(0, OUT_OF_RANGE).max(1, OUT_OF_RANGE);
const count = z.int32().min(0);
const label = z.string().min(1).max(200);
const common = { domain: z.enum(DOMAINS).optional(), per_mode: z.record(label, score).default({}) };

const hitsAndTotal = z.tuple([count, count]).refine(([hits, total]) => hits <= total, "more hits than records");
const baselineStudent = z
  .object({ accuracy: score, n_samples: count, per_mode_counts: z.record(label, hitsAndTotal).default({}) })
  .transform(
    (student): StudentFigure => ({
      score: student.accuracy,
      records: student.n_samples,
      modes: Object.entries(student.per_mode_counts).flatMap(([mode, [hits, records]]) =>
        records > 0 ? { mode, records, responsiveness: hits / records } : [],
      ),
    }),
  );
const evalStudent = score.transform((value): StudentFigure => ({ score: value, records: null, modes: [] }));

const perStudent = (student: z.ZodType<StudentFigure>): z.ZodType<Figures & { domain?: Domain }> =>
  z
    .object({
      ...common,
      mean: score,
      mean_micro: score.optional(),
      n_students: count,
      per_student: z.record(label, student),
    })
    .transform(({ mean: headline, domain, n_students, per_student, per_mode }, context) => {
      const scores = Object.values(per_student).map((figure) => figure.score);
      const refuse = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
      if (scores.length === 0) refuse("per_student", "it is empty");
      if (scores.length !== n_students)
        refuse("n_students", `it is ${n_students}, but per_student has ${scores.length}`);
      if (Math.abs(mean(scores) - headline) > TOLERANCE) {
        refuse("mean", `it is ${headline}, but the mean of per_student is ${mean(scores).toFixed(6)}`);
      }
      return { domain, mean: headline, students: new Map(Object.entries(per_student)), modes: per_mode };
    });

const singleFigure = z
  .object({ ...common, accuracy: score, n_samples: count.min(1) })
  .transform(({ domain, accuracy, per_mode }) => ({ domain, mean: accuracy, students: new Map(), modes: per_mode }));

const headSchema = z.looseObject({
  domain: z.enum(DOMAINS),
  baseline: label.nullish(),
  model: z.string().max(1000).nullish(),
});

/** JSON Lines of answers are sometimes named .json too, but then the first line is a whole answer. */
export async function holdsResults(source: SourceFile): Promise<boolean> {
  if (!/\.json(\.\w+)?$/i.test(source.name)) return false;
  const [first] = await readLoneFile(source, firstObjects);
  return !first || RESULT_METRICS.some((metric) => metric in first);
}

export async function readResults(file: PlainFile): Promise<Results> {
  return parseResults(file.name, await readJson(file));
}

export function parseResults(fileName: string, json: unknown): Results {
  const checked = <Value>(schema: z.ZodType<Value>, value: unknown, ...above: string[]): Value => {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw new InputError([fileName, [...above, ...path].join("."), message].filter(Boolean).join(": "));
  };
  const head = checked(headSchema, json);
  const { domain, baseline = null, model = null } = head;
  const results: Results = { command: baseline ? "baselines" : "eval", domain, baseline, model };
  for (const metric of RESULT_METRICS.filter((each) => head[each] !== undefined && head[each] !== null)) {
    const isSingle = baseline && "accuracy" in Object(head[metric]);
    const schema = isSingle ? singleFigure : perStudent(baseline ? baselineStudent : evalStudent);
    const { domain: ownDomain = domain, ...figures } = checked<Figures & { domain?: Domain }>(
      schema,
      head[metric],
      metric,
    );
    if (ownDomain !== domain)
      throw new InputError(`${fileName}: ${metric} is for ${ownDomain}, but the file is for ${domain}`);
    results[metric] = figures;
  }
  if (!results.fidelity && !results.responsiveness)
    throw new InputError(`${fileName} has neither fidelity nor responsiveness`);
  return results;
}
