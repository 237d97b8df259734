import { Random } from "../../core/random.ts";
import type { Adapter } from "../adapters/adapter.ts";
import type { Simulator } from "./simulator.ts";

export const usesHistory = ({ inputs }: Pick<Simulator, "inputs">): boolean =>
  (inputs ?? []).some((input) => input.endsWith(" history"));

export const borrowsHistory = ({ family, inputs }: Simulator): boolean =>
  family !== "EXTERNAL" && Boolean(inputs?.includes("another's history"));

/** Seats everyone in a ring at random and gives each their neighbour, so that nobody gets themselves. */
export function neighbours<Student>(students: Student[], seed: number): Map<Student, Student> {
  const ring = new Random(seed, "wrong-student").shuffle([...students]);
  return new Map(ring.map((student, seat) => [student, ring[(seat + 1) % ring.length]]));
}

/** Picks a simulator's adapters from all those of its experiment. */
export function adaptersOf(simulator: Simulator, trained: Adapter[]): { base?: Adapter; personal: Adapter[] } {
  const { spec, name } = simulator;
  if (spec?.kind === "language-model") {
    const own = trained.filter(({ jobId, kind }) => jobId === spec.adapters?.jobId && kind === spec.adapters.kind);
    return spec.adapters?.kind === "POOLED" ? { base: own[0], personal: [] } : { personal: own };
  }
  if (spec?.kind !== "compact") return { personal: [] };
  const compact = trained.filter(({ baseModel }) => baseModel === null);
  return {
    base: compact.find(({ kind }) => kind === (name === "naive" ? "NAIVE" : "POOLED")),
    personal: usesHistory(simulator) ? compact.filter(({ kind }) => kind === "STUDENT") : [],
  };
}
