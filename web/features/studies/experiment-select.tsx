import { useQuery } from "@apollo/client/react";
import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { including } from "../../shared/linked.ts";

const NAMES = graphql(`
  query ExperimentNames($experimentId: ID!) {
    linked: experiment(id: $experimentId) { id name }
    experiments(first: 1000) { nodes { id name } }
  }
`);

export function ExperimentSelect(select: NativeSelectProps): ReactNode {
  const [experimentId] = useState(String(select.value ?? ""));
  const { data } = useQuery(NAMES, { variables: { experimentId } });
  const experiments = including(data?.experiments.nodes ?? [], data?.linked);
  return (
    <NativeSelect
      label="Experiment"
      description="The results also appear on its comparison page."
      data={[{ value: "", label: "None" }, ...experiments.map(({ id, name }) => ({ value: id, label: name }))]}
      {...select}
    />
  );
}
