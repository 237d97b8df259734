import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { OnnxSection } from "./onnx-section.tsx";
import { SERVING } from "./serving.ts";
import { VllmSection } from "./vllm-section.tsx";

const EXPERIMENT = graphql("query ExperimentServing($id: ID!) { experiment(id: $id) { ...Serving } }", [SERVING]);

/** Nothing, for an experiment with no language model. */
export function ServingSections({ experimentId }: { experimentId: string }): ReactNode {
  const { data, error } = useQuery(EXPERIMENT, { variables: { id: experimentId } });
  if (!data?.experiment) return <Problem message={error?.message} />;
  return (
    <>
      <OnnxSection experiment={data.experiment} />
      <VllmSection experiment={data.experiment} />
    </>
  );
}
