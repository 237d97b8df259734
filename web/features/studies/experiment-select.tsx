import { useQuery } from "@apollo/client/react";
import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";

const NAMES = graphql("query ExperimentNames { experiments(first: 1000) { nodes { id name } } }");

export function ExperimentSelect(select: NativeSelectProps): ReactNode {
  const experiments = useQuery(NAMES).data?.experiments.nodes ?? [];
  return (
    <NativeSelect
      label="Experiment"
      description="The results also appear on its comparison page."
      data={[{ value: "", label: "None" }, ...experiments.map(({ id, name }) => ({ value: id, label: name }))]}
      {...select}
    />
  );
}
