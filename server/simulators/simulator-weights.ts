import type { Adapter } from "../adapters/adapter.ts";
import type { Simulator } from "./simulator.ts";

export const usesHistory = ({ inputs }: Pick<Simulator, "inputs">): boolean =>
  (inputs ?? []).some((input) => input.endsWith(" history"));

/** Picks a simulator's adapters from all those of its experiment. */
export function adaptersOf(simulator: Simulator, trained: Adapter[]): { base?: Adapter; personal: Adapter[] } {
  if (simulator.family !== "COMPACT") return { personal: [] };
  return {
    base: trained.find(({ kind }) => kind === (simulator.name === "naive" ? "NAIVE" : "POOLED")),
    personal: usesHistory(simulator) ? trained.filter(({ kind }) => kind === "STUDENT") : [],
  };
}
