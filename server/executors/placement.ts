import { z } from "zod";
import { Field, InputType, Int, NULLABLE } from "../graphql/decorators.ts";
import { Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import type { Executor } from "./executor.ts";
import { LOCAL, MAX_TIME_LIMIT_MINUTES } from "./settings.ts";

@InputType("Where jobs run.")
export class PlacementInput {
  @Field(() => String, "One of `executors`. By default, `local`.", NULLABLE)
  executor?: string | null;

  @Field(() => Int, "GPUs for each job that can use them. By default one, if the executor has any.", NULLABLE)
  gpus?: number | null;

  @Field(() => Int, "From -100 to 100, and 0 by default. Higher goes first, but stops no job that runs.", NULLABLE)
  priority?: number | null;

  @Field(() => Int, "How long each attempt may run. By default, as long as the executor says.", NULLABLE)
  timeLimitMinutes?: number | null;
}

export interface Placement {
  executor: string;
  gpus: number;
  priority: number;
  timeLimitMinutes: number | null;
}

const requestSchema = z.object({
  executor: z.string().default(LOCAL),
  gpus: z.int().min(0).optional(),
  priority: z.int().min(-100).max(100).default(0),
  timeLimitMinutes: z.int().min(1).max(MAX_TIME_LIMIT_MINUTES).optional(),
});

export const countGpus = (count: number): string => (count === 1 ? "1 GPU" : `${count || "no"} GPUs`);

/** Why the executor cannot take such a job, however long it waits. */
export function obstacleTo(lab: Lab, executor: Executor, { gpus, timeLimitMinutes }: Placement): Refusal | null {
  const { name, maxTimeLimitMinutes = Infinity } = executor.settings;
  const refusal = (field: string, message: string): Refusal => new Refusal("BAD_USER_INPUT", message, field);
  if (lab.address.isTemporary && "serverUrl" in executor.settings) {
    return refusal("executor", `Jobs on ${name} cannot reach a temporary server. Start one with a fixed port.`);
  }
  if (gpus > executor.maxGpus) {
    return refusal("gpus", `This needs ${countGpus(gpus)}, and ${name} can give a job ${countGpus(executor.maxGpus)}.`);
  }
  if ((timeLimitMinutes ?? 0) > maxTimeLimitMinutes) {
    return refusal("timeLimitMinutes", `A job on ${name} can run for ${maxTimeLimitMinutes} minutes at most.`);
  }
  return null;
}

/** `minimumGpus` is absent for work that cannot use a GPU, and 0 for work that takes one if there is one. */
export function placementFor(lab: Lab, request: PlacementInput | null | undefined, minimumGpus?: number): Placement {
  const asked = validated(requestSchema, request ?? {});
  const executor = lab.executors.get(asked.executor);
  if (!executor) {
    const names = [...lab.executors.keys()].join(", ");
    throw new Refusal("BAD_USER_INPUT", `There is no such executor. This lab has: ${names}.`, "executor");
  }
  const gpus = asked.gpus ?? Math.max(minimumGpus ?? 0, Math.min(executor.maxGpus, 1));
  if (minimumGpus && gpus < minimumGpus) {
    throw new Refusal("BAD_USER_INPUT", `This needs at least ${countGpus(minimumGpus)}.`, "gpus");
  }
  const { timeLimitMinutes, maxTimeLimitMinutes } = executor.settings;
  const limit = asked.timeLimitMinutes ?? timeLimitMinutes ?? maxTimeLimitMinutes ?? null;
  const placement = { executor: asked.executor, gpus, priority: asked.priority, timeLimitMinutes: limit };
  const obstacle = obstacleTo(lab, executor, placement);
  if (obstacle) throw obstacle;
  return minimumGpus === undefined ? { ...placement, gpus: 0 } : placement;
}
