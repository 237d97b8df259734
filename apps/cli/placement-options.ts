import { InvalidArgumentError, Option } from "commander";
import type { PlacementInput } from "../../server/executors/placement.ts";
import { wholeNumber } from "./parsers.ts";

export interface PlacementOptions {
  executor?: string;
  gpus?: number;
  priority?: number;
  timeLimit?: number;
}

function priority(text: string): number {
  if (/^-?\d+$/.test(text) && Math.abs(Number(text)) <= 100) return Number(text);
  throw new InvalidArgumentError("Give a whole number from -100 to 100.");
}

export const placementOptions = (): Option[] => [
  new Option("--executor <name>", "where the jobs run (default: local)"),
  new Option("--gpus <n>", "GPUs for each job that can use them (default: 1, if any)").argParser(wholeNumber(0)),
  new Option("--priority <n>", "from -100 to 100; higher goes first (default: 0)").argParser(priority),
  new Option("--time-limit <minutes>", "how long each job may run").argParser(wholeNumber(1)),
];

export const placementOf = ({ executor, gpus, priority, timeLimit }: PlacementOptions): PlacementInput => ({
  executor,
  gpus,
  priority,
  timeLimitMinutes: timeLimit,
});
