import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";

/** A run's two scores, with all that must be said beside them. */
export const RUN_FIGURES = graphql(
  `fragment RunFigures on EvaluationRun {
    id name provenance protocol checker caveat
    simulator { id description family }
    metrics { fidelity { ...Interval } responsiveness { ...Interval } }
  }`,
  [ESTIMATE],
);
export type RunFigures = ResultOf<typeof RUN_FIGURES>;

export const METRICS = [
  { key: "fidelity", header: "Fidelity" },
  { key: "responsiveness", header: "Responsiveness" },
] as const;

/** What a `FiguresSection` says of the runs whose figures it holds. */
export function aboutRuns(runs: Pick<RunFigures, "name" | "provenance" | "caveat">[]): {
  provenance: RunFigures["provenance"][];
  caveats: string[];
} {
  return {
    provenance: [...new Set(runs.map(({ provenance }) => provenance))],
    caveats: [...new Set(runs.flatMap(({ name, caveat }) => (caveat ? `${name}: ${caveat}` : [])))],
  };
}
