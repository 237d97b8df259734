import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

export const SERVING = graphql(`
  fragment Serving on Experiment {
    id
    simulators { id name exportableModel }
    onnxModels { id baseModel bytes path job { id name status progress } }
    adapterSets { jobId name baseModel students path }
  }
`);

export type Serving = ResultOf<typeof SERVING>;
