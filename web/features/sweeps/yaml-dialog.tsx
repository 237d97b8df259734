import { useQuery } from "@apollo/client/react";
import { Button, CopyButton, Group, Skeleton, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { FileLauncher, YamlArea } from "./file-launcher.tsx";

const YAML = graphql(`
  query ExperimentYaml($id: ID!) { experiment(id: $id) { id yaml } sweep(id: $id) { id yaml } }
`);

export interface YamlDialogProps {
  of: { id: string; kind: "experiment" | "sweep" };
  clones?: boolean;
}

export function YamlDialog({ of: { id, kind }, clones }: YamlDialogProps): ReactNode {
  const { data, error } = useQuery(YAML, { variables: { id }, fetchPolicy: "network-only" });
  const yaml = data?.[kind]?.yaml;
  if (!yaml) return error ? <Problem message={error.message} /> : <Skeleton h={240} data-loading />;
  if (clones) return <FileLauncher initialText={yaml} />;
  const address = `data:application/yaml,${encodeURIComponent(yaml)}`;
  return (
    <Stack>
      <YamlArea readOnly value={yaml} description="Launch it with: studentsim-lab experiment run FILE" />
      <Group justify="flex-end" gap="xs">
        <CopyButton value={yaml}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
        <Button component="a" href={address} download={`${kind}.yaml`}>
          Download
        </Button>
      </Group>
    </Stack>
  );
}
