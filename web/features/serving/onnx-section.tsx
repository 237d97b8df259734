import { useMutation } from "@apollo/client/react";
import { Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { formatBytes } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";
import { DownloadButton } from "./download-button.tsx";
import type { Serving } from "./serving.ts";

const EXPORT = graphql(`
  mutation ExportOnnx($experimentId: ID!, $baseModel: String) {
    exportOnnx(experimentId: $experimentId, baseModel: $baseModel) { id }
  }
`);
const EVALUATE = graphql(`
  mutation EvaluateOnOnnx($simulatorId: ID!, $name: String, $placement: PlacementInput) {
    evaluateOnOnnx(simulatorId: $simulatorId, name: $name, placement: $placement) { id }
  }
`);
const REMOVE = graphql("mutation RemoveOnnxModel($id: ID!) { removeOnnxModel(id: $id) }");

function EvaluateForm({ simulators, close }: { simulators: Serving["simulators"]; close: () => void }): ReactNode {
  const [evaluate] = useMutation(EVALUATE);
  const form = useForm({ initialValues: { simulatorId: simulators[0].id, name: "", placement: NO_PLACEMENT } });
  const { simulatorId, name, placement } = form.values;
  const variables = { simulatorId, name: name.trim() || undefined, placement };
  return (
    <ServerForm form={form} submitLabel="Launch" onSubmit={() => evaluate({ variables }).then(close)}>
      <NativeSelect
        label="Simulator"
        description="A copy of it answers on the CPU. Its base model is exported first, if it has not been."
        data={simulators.map(({ id, name }) => ({ value: id, label: name }))}
        {...form.getInputProps("simulatorId")}
      />
      <TextInput
        label="Name"
        description="What results call the copy"
        placeholder={`${simulators.find(({ id }) => id === simulatorId)?.name}-onnx`}
        {...form.getInputProps("name")}
      />
      <PlacementFields value={placement} onChange={(value) => form.setFieldValue("placement", value)} />
    </ServerForm>
  );
}

function Exported({ model: { id, baseModel, bytes, path, job } }: { model: Serving["onnxModels"][number] }): ReactNode {
  const [remove] = useMutation(REMOVE, { variables: { id } });
  return (
    <Group gap="xs">
      <Status of={job} />
      <Link href={routes.job(job.id)}>Log</Link>
      {bytes !== null && <DownloadButton label={`Download (${formatBytes(bytes)})`} path={path} />}
      <ConfirmButton label="Delete" question={`Delete the export of ${baseModel}?`} onConfirm={remove}>
        This deletes its files. The runs that it has answered stay.
      </ConfirmButton>
    </Group>
  );
}

export function OnnxSection({
  experiment: { id: experimentId, simulators, onnxModels, adapterSets },
}: {
  experiment: Serving;
}): ReactNode {
  const [exportOnnx] = useMutation(EXPORT);
  const baseModels = new Set([
    ...simulators.flatMap(({ exportableModel }) => exportableModel ?? []),
    ...[...adapterSets, ...onnxModels].map(({ baseModel }) => baseModel),
  ]);
  if (baseModels.size === 0) return null;
  const exportable = simulators.filter(({ exportableModel }) => exportableModel);
  return (
    <Section
      title="ONNX"
      description="An exported base model takes an adapter's matrices as inputs, so one loaded model answers as any student, with no Python."
      actions={
        exportable.length > 0 && (
          <DialogButton label="Evaluate on ONNX">
            {(close) => <EvaluateForm simulators={exportable} close={close} />}
          </DialogButton>
        )
      }
    >
      {[...baseModels].map((baseModel) => {
        const model = onnxModels.find((each) => each.baseModel === baseModel);
        return (
          <Group key={baseModel} justify="space-between" gap="xs">
            <Text size="sm">{baseModel}</Text>
            {model ? (
              <Exported model={model} />
            ) : (
              <ActionButton label="Export" onClick={() => exportOnnx({ variables: { experimentId, baseModel } })} />
            )}
          </Group>
        );
      })}
    </Section>
  );
}
