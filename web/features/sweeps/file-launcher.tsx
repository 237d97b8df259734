import { useMutation } from "@apollo/client/react";
import { Text, Textarea, type TextareaProps } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import { countExperiments, type Description } from "../../../core/experiments/description.ts";
import { ExperimentFile, onDataset } from "../../../core/experiments/experiment-file.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import { useUploads } from "../../shared/upload/use-uploads.ts";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";

const LAUNCH = graphql(`
  mutation LaunchExperimentFile($input: ExperimentFileInput!) {
    launchExperimentFile(input: $input) { experiment { id } sweep { id } }
  }
`);

const FILE_NAME = "The file";
const MONOSPACE = { input: { fontFamily: "var(--mantine-font-family-monospace)", whiteSpace: "pre" } };

export function YamlArea(props: TextareaProps): ReactNode {
  return (
    <Textarea label="Experiment file" rows={18} resize="vertical" spellCheck={false} styles={MONOSPACE} {...props} />
  );
}

function read(text: string, changes: string[]): { description?: Description; fault?: string } {
  try {
    return text.trim() ? new ExperimentFile(text, FILE_NAME, changes) : {};
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

const baseName = (path: string): string => path.replace(/^.*[/\\]/, "");

interface FileLauncherProps {
  initialText: string;
  /** Takes the place of the file's own data. */
  datasetId?: string;
}

/** An experiment file to edit, checked as it is typed, with the data files that it names. */
export function FileLauncher({ initialText, datasetId }: FileLauncherProps): ReactNode {
  const router = useRouter();
  const form = useForm({ initialValues: { text: initialText, placement: NO_PLACEMENT } });
  const uploads = useUploads();
  const [launch, { data: launched }] = useMutation(LAUNCH, {
    onCompleted({ launchExperimentFile: { sweep, experiment } }) {
      router.push(sweep ? routes.sweep(sweep.id) : routes.experiment(experiment?.id ?? ""));
    },
  });
  const { text, placement } = form.values;
  const changes = useMemo(() => (datasetId ? [onDataset(datasetId)] : []), [datasetId]);
  const { description, fault } = useMemo(() => read(text, changes), [text, changes]);
  const names = description?.data?.files?.map(baseName) ?? [];
  const uploadIds = names.flatMap((name) => uploads.all.find(({ file }) => file.name === name)?.id ?? []);

  function obstacle(): string | false {
    if (launched) return "Launched.";
    if (!description) return fault ? "Mend the file." : "Write or open a file.";
    if (!description.data) return "Choose a dataset.";
    if (new Set(names).size < names.length) return "Two data files share a name. Use the command line.";
    return uploadIds.length < names.length && "Waiting for the data files.";
  }

  const input = { text, fileName: FILE_NAME, changes, uploadIds, placement };
  return (
    <ServerForm
      form={form}
      submitLabel="Launch"
      waitingFor={obstacle()}
      onSubmit={() => launch({ variables: { input } })}
    >
      <YamlArea {...form.getInputProps("text")} error={fault} />
      {names.length > 0 && <FileDrop uploads={uploads} holding="the data" formats={names.join(", ")} />}
      <PlacementFields value={placement} onChange={(value) => form.setFieldValue("placement", value)} usesGpus />
      {description && (
        <Text size="sm" c="dimmed">
          This launches {countOf(countExperiments(description), "experiment")}.
          {description.reuse !== false && " A job whose input has been seen before takes the earlier result."}
        </Text>
      )}
    </ServerForm>
  );
}
