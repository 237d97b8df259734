import { Code, Group, List, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { vllmConfiguration } from "../../../core/endpoints/served.ts";
import { countOf } from "../../shared/display/format.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { WithEndpoints } from "../endpoints/endpoint-fields.tsx";
import { PromptedForm } from "../endpoints/prompted-form.tsx";
import { DownloadButton } from "./download-button.tsx";
import type { Serving } from "./serving.ts";

function Steps({ baseModel }: { baseModel: string }): ReactNode {
  return (
    <List type="ordered" size="sm" spacing="xs">
      <List.Item>
        Download the adapters, and start vLLM on them:
        <Code block mt={4}>
          tar xf adapters.tar && adapters/serve.sh
        </Code>
      </List.Item>
      <List.Item>
        Have whoever runs this server add it to <Code>lab.yaml</Code>, and start the server again:
        <Code block mt={4} style={{ whiteSpace: "pre-wrap" }}>
          {vllmConfiguration(baseModel)}
        </Code>
      </List.Item>
    </List>
  );
}

export function VllmSection({ experiment: { id, adapterSets } }: { experiment: Serving }): ReactNode {
  if (adapterSets.length === 0) return null;
  return (
    <Section
      title="vLLM"
      description="One server holds an adapter for each student. The download has their folders and the command that starts it."
    >
      {adapterSets.map(({ jobId, name, baseModel, students, path }) => (
        <Group key={jobId} justify="space-between" gap="xs">
          <Text size="sm">
            {name}: {countOf(students, "adapter")} of {baseModel}
          </Text>
          <Group gap="xs">
            <DownloadButton label="Download adapters" path={path} />
            <DialogButton label="Evaluate on vLLM" wide>
              {(close) => (
                <WithEndpoints
                  suits={({ model, studentModel }) => model === baseModel && studentModel !== null}
                  none={<Steps baseModel={baseModel} />}
                >
                  {(endpoints) => (
                    <PromptedForm experimentId={id} adaptersJobId={jobId} endpoints={endpoints} close={close} />
                  )}
                </WithEndpoints>
              )}
            </DialogButton>
          </Group>
        </Group>
      ))}
    </Section>
  );
}
