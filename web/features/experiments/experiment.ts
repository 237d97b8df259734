import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { seriesColor } from "../../shared/plot/series.tsx";
import { JOB_STATE } from "../jobs/job-state.ts";

export const EXPERIMENT = graphql(
  `query Experiment($id: ID!) {
    experiment(id: $id) {
      id name question status progress provenance isDemo recipeName settings protocol seed createdAt
      sweep { id name } studies { id }
      dataset { id name domain status studentCount contentHash }
      runs { id name status protocol provenance caveat job { id } }
      jobs {
        ...JobState kind canDiscard dependencies { id } tutorTraining { id }
        commandRun { id command parameters recipeName failedStudents }
      }
    }
  }`,
  [JOB_STATE],
);

export type Experiment = NonNullable<ResultOf<typeof EXPERIMENT>["experiment"]>;

/** The names of all its simulators, finished or not. */
export function simulatorsOf({ runs }: Experiment): string[] {
  return [...new Set(runs.map(({ name }) => name))];
}

/** Each simulator keeps its colour from one view to the next. */
export function colorsOf(experiment: Experiment): (simulator: string) => string {
  const simulators = simulatorsOf(experiment);
  return (simulator) => seriesColor(simulators.indexOf(simulator));
}
