/** A program that the operator lets leads run as a job: its arguments, what it is given, and what is collected. */
import { z } from "zod";
import { parameterSchema } from "./parameters.ts";
import { placeholdersIn } from "./placeholders.ts";

const stage = z.enum(["pooled", "students"]);
export type Stage = z.infer<typeof stage>;

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const variableName = z.string().regex(/^[a-z_]\w*$/i, "name it as an environment variable");
const outputPath = z.string().regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, "give a path inside {output}, such as results.json");

const inputsSchema = z.strictObject({
  records: z.array(z.enum(["pool", "train", "test"])).default([]),
  config: stage.optional(),
  adapters: stage.optional(),
});
export type Inputs = z.infer<typeof inputsSchema>;

const outputsSchema = z.strictObject({
  adapters: stage.optional(),
  /** The words before a student's name in the line that reports their failure. */
  studentFailure: z.string().min(1).optional(),
  /** A file's name, at any depth. */
  metrics: z
    .string()
    .regex(/^[^/]+$/, "give a file's name, such as logging.jsonl")
    .optional(),
  results: outputPath.optional(),
  answers: outputPath.optional(),
});
export type Outputs = z.infer<typeof outputsSchema>;

const ALWAYS = (): boolean => true;

/** The placeholders that the lab fills, and the inputs that each needs. */
const OFFERED = {
  output: ALWAYS,
  domain: ALWAYS,
  seed: ALWAYS,
  gpus: ALWAYS,
  processes: ALWAYS,
  port: ALWAYS,
  roster: ALWAYS,
  data: ({ records }) => records.length > 0,
  config: ({ config }) => Boolean(config),
  adapters: ({ adapters }) => Boolean(adapters),
  baseModel: ({ config, adapters }) => Boolean(config ?? adapters),
} satisfies Record<string, (inputs: Inputs) => boolean>;
export type Placeholder = keyof typeof OFFERED;

const shapeSchema = z.strictObject({
  description: z.string().max(2000).default(""),
  program: z.string().regex(/^(\/.+|[^/]+)$/, "give an absolute path, or a name to look up in PATH"),
  arguments: z.array(text).default([]),
  parameters: z.record(z.string().regex(/^[a-z]\w*$/i), parameterSchema).default({}),
  environment: z.record(variableName, text).default({}),
  /** Variables that are passed on from the runner's environment, and hidden in the log. */
  secrets: z.array(variableName).default([]),
  /** The fewest that it needs. With 0 it takes one where there is one, and without this key it gets none. */
  gpus: z.int().min(0).optional(),
  inputs: inputsSchema.prefault({}),
  outputs: outputsSchema.prefault({}),
});
export type Declaration = z.infer<typeof shapeSchema>;

export function takesSeed({ inputs, environment, ...declaration }: Declaration): boolean {
  const templates = [...declaration.arguments, ...Object.values(environment)];
  return Boolean(inputs.config) || templates.flatMap(placeholdersIn).includes("seed");
}

type Problem = [path: string[], message: string];

function* placeholderProblems({ parameters, inputs, ...declaration }: Declaration): Generator<Problem> {
  const offered = Object.entries(OFFERED).flatMap(([name, isOffered]) => (isOffered(inputs) ? name : []));
  const known = [...offered, ...Object.keys(parameters)];
  for (const name of Object.keys(parameters))
    if (Object.hasOwn(OFFERED, name)) yield [["parameters", name], "the lab fills this placeholder itself"];
  for (const key of ["arguments", "environment"] as const) {
    for (const [place, template] of Object.entries(declaration[key])) {
      if (placeholdersIn(template).some((name) => !known.includes(name)))
        yield [[key, place], `with these inputs and parameters, the placeholders are ${known.join(", ")}`];
    }
  }
}

function* wiringProblems({ inputs, outputs }: Declaration): Generator<Problem> {
  if (inputs.config === "students" && inputs.adapters !== "pooled")
    yield [["inputs", "config"], "a students' config needs the adapters: pooled"];
  if (outputs.studentFailure && outputs.adapters !== "students")
    yield [["outputs", "studentFailure"], "it needs the adapters: students"];
}

export const commandSchema = shapeSchema.superRefine((declaration, context) => {
  for (const [path, message] of [...placeholderProblems(declaration), ...wiringProblems(declaration)])
    context.addIssue({ code: "custom", path, message });
});
