import type { Dataset } from "../datasets/dataset.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Simulator } from "../simulators/simulator.ts";

/** A run that has succeeded, with what it was run on. */
export interface Entrant {
  run: EvaluationRun;
  simulator: Simulator;
  dataset: Dataset;
}

/** Why two runs' scores cannot be paired, or null if they can. */
export function whatDiffers(one: Entrant, other: Entrant): string | null {
  const aspects: [string, (entrant: Entrant) => string | null][] = [
    ["test records", ({ dataset }) => dataset.testHash],
    ["protocols", ({ run }) => run.protocol],
    ["grammar checkers", ({ run }) => run.checker],
  ];
  const differences = aspects.flatMap(([aspect, read]) => {
    if (read(one) === read(other)) return [];
    const [first, second] = [one, other].map((each) =>
      aspect === "test records" ? `those of "${each.dataset.name}"` : (read(each) ?? "not known"),
    );
    return [`${aspect} (${first} against ${second})`];
  });
  return differences.length === 0
    ? null
    : `${one.run.name} and ${other.run.name} differ in their ${differences.join(" and their ")}.`;
}

/** What `one` was shown and `other` was not. Null where either has not said. */
export function inputsOnlyOf({ simulator: one }: Entrant, { simulator: other }: Entrant): string[] | null {
  const { inputs } = other;
  return inputs && (one.inputs?.filter((input) => !inputs.includes(input)) ?? null);
}
