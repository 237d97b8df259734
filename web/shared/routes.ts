type Parameters = Record<string, string>;

function withParameters(path: string, parameters: Parameters): string {
  return `${path}?${new URLSearchParams(parameters)}`;
}

/** The app is exported as static files, so what varies goes in the query string. */
export const routes = {
  experiments: "/",
  newExperiment: "/experiments/new/",
  overview: "/overview/",
  tracings: "/tracings/",
  newTracing: "/tracings/new/",
  tutors: "/tutors/",
  newTutors: "/tutors/new/",
  sweeps: "/sweeps/",
  runs: "/runs/",
  playground: "/playground/",
  audit: "/audit/",
  erasures: "/erasures/",
  studies: "/studies/",
  datasets: "/datasets/",
  students: "/students/",
  adapters: "/adapters/",
  guidanceModes: "/guidance-modes/",
  recipes: "/recipes/",
  jobs: "/jobs/",
  cluster: "/cluster/",
  trackedRuns: "/tracked-runs/",
  settings: "/settings/",
  explorer: "/explorer/",
  experiment: (id: string, view: Parameters = {}): string => withParameters("/experiment/", { id, ...view }),
  newExperimentOn: (dataset: string): string => withParameters("/experiments/new/", { source: "dataset", dataset }),
  overviewWith: (domain: string, experiment: string): string =>
    withParameters("/overview/", { [domain.toLowerCase()]: experiment }),
  tracing: (id: string, view: Parameters = {}): string => withParameters("/tracing/", { id, ...view }),
  newTracingOn: (dataset: string): string => withParameters("/tracings/new/", { source: "dataset", dataset }),
  tutorTraining: (id: string, view: Parameters = {}): string => withParameters("/tutor-training/", { id, ...view }),
  newTutorsFor: (experiment: string): string => withParameters("/tutors/new/", { experiment }),
  sweep: (id: string, view: Parameters = {}): string => withParameters("/sweep/", { id, ...view }),
  newSweep: (view: Parameters = {}): string => withParameters("/sweeps/new/", view),
  runsView: (view: Parameters): string => withParameters("/runs/", view),
  playgroundWith: (view: Parameters): string => withParameters("/playground/", view),
  erasure: (id: string): string => withParameters("/erasure/", { id }),
  study: (id: string): string => withParameters("/study/", { id }),
  rate: (study: string): string => withParameters("/rate/", { study }),
  dataset: (id: string): string => withParameters("/dataset/", { id }),
  student: (id: string): string => withParameters("/student/", { id }),
  adapter: (id: string): string => withParameters("/adapter/", { id }),
  job: (id: string): string => withParameters("/job/", { id }),
  trackedRun: (id: string): string => withParameters("/tracked-run/", { id }),
  query: (query: string, variables: object): string =>
    withParameters("/explorer/", { query, variables: JSON.stringify(variables, null, 2) }),
};
