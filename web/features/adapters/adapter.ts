import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

export const ADAPTER = graphql(`
  query Adapter($id: ID!) {
    adapter(id: $id) {
      id name kind parameters records steps loss bytes sha256 downloadUrl createdAt baseModel versions gpuHours
      lineage { origin datasetHash recipeName settings seed }
      student { id pseudonym }
      parent { id name }
      job { id name }
      experiment { id name provenance dataset { id name domain contentHash } }
    }
  }
`);

export type Adapter = NonNullable<ResultOf<typeof ADAPTER>["adapter"]>;
