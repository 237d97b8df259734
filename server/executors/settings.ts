/** The `executors` and `retries` of the operator's configuration. */
import { z } from "zod";

export const LOCAL = "local";
export const MAX_TIME_LIMIT_MINUTES = 365 * 24 * 60;

const text = z.string().min(1);
const minutes = z.int().min(1).max(MAX_TIME_LIMIT_MINUTES);
const variableName = z.string().regex(/^[A-Za-z_]\w*$/, "give the name of an environment variable");
const httpUrl = z
  .url({ protocol: /^https?$/ })
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, "leave credentials out of the address")
  .transform((url) => url.replace(/\/+$/, ""));

const common = {
  timeLimitMinutes: minutes.optional(),
  maxTimeLimitMinutes: minutes.optional(),
  waitForServerMinutes: z.number().positive().max(10_080).default(60),
  scratch: text.startsWith("/").optional(),
};

const remote = {
  ...common,
  slots: z.int().min(1).max(500).default(20),
  maxGpus: z.int().min(0).default(0),
  cpus: z.int().min(1).default(1),
  memoryGb: z.number().positive().optional(),
  serverUrl: httpUrl.optional(),
  node: text.optional(),
  installation: text.startsWith("/").optional(),
  setup: z.array(text).default([]),
  pollSeconds: z.number().min(0.1).max(30).default(5),
};

const localSchema = z.strictObject({
  kind: z.literal("local"),
  ...common,
  gpus: z.array(z.int().min(0)).optional(),
});

const slurmSchema = z.strictObject({
  kind: z.literal("slurm"),
  ...remote,
  ssh: z.strictObject({ host: text, options: z.array(text).default([]) }).optional(),
  partition: text.optional(),
  account: text.optional(),
  gpuType: text.optional(),
  directory: text.startsWith("/").optional(),
  sbatchOptions: z.array(text.startsWith("-")).default([]),
});

const raySchema = z.strictObject({
  kind: z.literal("ray"),
  ...remote,
  url: httpUrl,
  tokenVariable: variableName.optional(),
  resources: z.record(text, z.number().positive()).optional(),
});

export const executorSchema = z.discriminatedUnion("kind", [localSchema, slurmSchema, raySchema]);

export type ExecutorSettings = z.infer<typeof executorSchema> & { name: string };
export type SettingsOf<Kind extends ExecutorSettings["kind"]> = Extract<ExecutorSettings, { kind: Kind }>;

/** Two local executors would hand out the same GPUs. */
export function withLocal(executors: ExecutorSettings[], context: z.RefinementCtx): ExecutorSettings[] {
  for (const { name, kind } of executors) {
    if ((name === LOCAL) === (kind === "local")) continue;
    context.addIssue({ code: "custom", path: [name], message: "the name local and the kind local go together" });
  }
  const local = executors.find(({ name }) => name === LOCAL) ?? { ...localSchema.parse({ kind: LOCAL }), name: LOCAL };
  return [local, ...executors.filter((each) => each !== local)];
}

const times = (fallback: number): z.ZodDefault<z.ZodInt> => z.int().min(0).max(1000).default(fallback);

/** How often a job is queued again for each cause, before it fails. */
export const retriesSchema = z
  .strictObject({ preempted: times(20), lost: times(2), outOfMemory: times(0), timedOut: times(0), error: times(0) })
  .prefault({});
