import type { Adapter } from "../adapters/adapter.ts";
import type { Simulator } from "./simulator.ts";

/** Picks a simulator's adapters from all those of its experiment. */
export function adaptersOf({ name }: Simulator, trained: Adapter[]): { base?: Adapter; personal: Adapter[] } {
  const isPersonal = name === "studentsim" || name === "wrong-student";
  return {
    base: trained.find(({ kind }) => kind === (name === "naive" ? "NAIVE" : "POOLED")),
    personal: isPersonal ? trained.filter(({ kind }) => kind === "STUDENT") : [],
  };
}
