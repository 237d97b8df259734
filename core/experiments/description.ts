/** What an experiment file may say. Whether its names and settings exist is for the server to check. */
import { z } from "zod";
import { importOptionsSchema } from "../jobs/import.ts";
import { PROTOCOL_NAMES } from "../protocols.ts";
import { DOMAINS } from "../records.ts";
import type { Axis } from "./grid.ts";

const MAX_EXPERIMENTS = 100;
const MAX_FILES = 1000;

const name = z.string().trim().min(1).max(200);
const seed = z.int32().min(0);
const value = z.union([z.number(), z.string(), z.boolean(), z.null()], "give a number, text, true or false");
const distinct = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .min(1, "give at least one")
    .refine((items) => new Set(items).size === items.length, "something is listed twice");

const { studentCount, studentNames, trainRecords, testRecords, columns, allowLeakage } = importOptionsSchema.shape;

const dataSchema = z
  .strictObject({
    dataset: name.optional(),
    files: z.array(z.string().min(1)).min(1).max(MAX_FILES).optional(),
    students: z.union([studentCount, studentNames], "give a count, or a list of names as text").optional(),
    trainRecords,
    testRecords,
    columns,
    allowLeakage,
    seed: seed.optional(),
    domain: z.enum(DOMAINS).optional(),
    synthetic: z.boolean().optional(),
  })
  .refine((data) => data.dataset ?? data.files, "give `dataset` or `files`")
  .refine((data) => !data.dataset || Object.keys(data).length === 1, "`dataset` takes no files and no import options");

const fieldsSchema = z.strictObject({
  name: name.optional(),
  question: z.string().trim().max(5000).optional(),
  data: dataSchema.optional(),
  recipe: z.string().optional(),
  train: z.boolean().optional(),
  settings: z.record(z.string(), value.or(z.array(value))).optional(),
  seed: seed.optional(),
  seeds: distinct(seed).optional(),
  protocol: z.enum(PROTOCOL_NAMES).optional(),
  priors: distinct(name).optional(),
  simulators: distinct(name).optional(),
  tutors: z.union([z.boolean(), name], "give true, or the name of a tutor recipe").optional(),
  sweep: z.record(z.string(), distinct(value)).optional(),
  reference: z.record(z.string(), value).optional(),
  reuse: z.boolean().optional(),
});
export type Description = z.infer<typeof fieldsSchema>;
export type DataDescription = z.infer<typeof dataSchema>;

export const isSweep = ({ seeds, sweep }: Description): boolean => Boolean(seeds ?? sweep);

export const axesOf = ({ sweep = {}, reference = {} }: Description): Axis[] =>
  Object.entries(sweep).map(([setting, values]) => ({
    setting,
    values,
    reference: Object.hasOwn(reference, setting) ? reference[setting] : values[0],
  }));

export const countExperiments = ({ sweep = {}, seeds }: Description): number =>
  Object.values(sweep).reduce((count, values) => count * values.length, seeds?.length ?? 1);

function checkSweep(description: Description, context: z.RefinementCtx): void {
  const { seed, seeds, sweep = {}, settings = {}, reference = {} } = description;
  const fault = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
  if (seeds && seed !== undefined) fault(["seed"], "give `seed` or `seeds`, not both");
  if ("seed" in sweep) fault(["sweep", "seed"], "list seeds under `seeds`, so that they are averaged");
  for (const setting of Object.keys(settings)) {
    if (Object.hasOwn(sweep, setting)) fault(["settings", setting], "this is swept, so it cannot also be fixed");
  }
  for (const [setting, chosen] of Object.entries(reference)) {
    const isSwept = Object.hasOwn(sweep, setting) && sweep[setting].includes(chosen);
    if (!isSwept) fault(["reference", setting], "this is not one of the swept values");
  }
  const count = countExperiments(description);
  if (count > MAX_EXPERIMENTS) {
    fault([description.sweep ? "sweep" : "seeds"], `this makes ${count} experiments; the limit is ${MAX_EXPERIMENTS}`);
  }
}

export const descriptionSchema = fieldsSchema.superRefine(checkSweep, { when: ({ issues }) => issues.length === 0 });
