import { useMutation, useQuery } from "@apollo/client/react";
import { Code, NativeSelect, Skeleton, Text, TextInput } from "@mantine/core";
import { type UseFormReturnType, useForm } from "@mantine/form";
import { type ReactNode, useState } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";
import type { Experiment } from "../experiments/experiment.ts";

const CHOICES = graphql(`
  query CommandChoices($id: ID!, $domain: Domain!) {
    commands { name description gpus takesRecipe takesAdapters parameters { name type description default choices } }
    recipes(filter: { domain: $domain }, first: 100) { nodes { id name family } }
    experiment(id: $id) { id adapters { id kind baseModel job { id name createdAt } } }
  }
`);
const LAUNCH = graphql(`
  mutation LaunchCommand($experimentId: ID!, $input: LaunchCommandInput!) {
    launchCommand(experimentId: $experimentId, input: $input) { id }
  }
`);

type Choices = ResultOf<typeof CHOICES>;
type Command = Choices["commands"][number];

interface FormProps {
  experiment: Experiment;
  close: () => void;
}

function ParameterField({
  parameter: { name, type, description, choices, default: fallback },
  input,
}: {
  parameter: Command["parameters"][number];
  input: ReturnType<UseFormReturnType<object>["getInputProps"]>;
}): ReactNode {
  const field = { label: name, description, required: fallback === null, ...input };
  const options = type === "BOOLEAN" ? ["true", "false"] : choices;
  if (!options) return <TextInput inputMode={type === "TEXT" ? "text" : "decimal"} {...field} />;
  return <NativeSelect data={fallback === null ? ["", ...options] : options} {...field} />;
}

function LaunchForm({
  command,
  choices,
  experiment,
  close,
}: FormProps & { command: Command; choices: Choices }): ReactNode {
  const [launch] = useMutation(LAUNCH);
  const parameters = Object.fromEntries(command.parameters.map((each) => [each.name, each.default ?? ""]));
  const form = useForm({
    initialValues: { name: "", recipe: "", adaptersFrom: "", parameters, placement: NO_PLACEMENT },
  });
  const { name, recipe, adaptersFrom } = form.values;
  const input = {
    command: command.name,
    name: name.trim() || undefined,
    recipe: recipe || undefined,
    adaptersFrom: adaptersFrom || undefined,
    parameters: form.values.parameters,
    placement: form.values.placement,
  };
  const recipes = choices.recipes.nodes.filter(({ family }) => family === "LANGUAGE_MODEL");
  const sources = new Map(
    choices.experiment?.adapters
      .filter(({ kind, baseModel }) => baseModel && kind === command.takesAdapters)
      .map(({ job }) => [job.id, { value: job.id, label: `${job.name}, ${formatTime(job.createdAt)}` }]),
  );
  return (
    <ServerForm
      form={form}
      submitLabel="Launch"
      onSubmit={() => launch({ variables: { experimentId: experiment.id, input } }).then(close)}
    >
      <TextInput label="Name" placeholder={command.name} {...form.getInputProps("name")} />
      {command.takesAdapters && (
        <NativeSelect
          label="Adapters from"
          description="A command that is still to finish is waited for."
          data={[{ value: "", label: "The newest job that makes them" }, ...sources.values()]}
          {...form.getInputProps("adaptersFrom")}
        />
      )}
      {command.takesRecipe && (
        <NativeSelect
          label="Recipe"
          description="The command's config is written from it."
          data={[
            {
              value: "",
              label: command.takesAdapters ? "That of the command it follows, or the paper's" : "The paper's",
            },
            ...recipes.map((each) => each.name),
          ]}
          {...form.getInputProps("recipe")}
        />
      )}
      {command.parameters.map((parameter) => (
        <ParameterField
          key={parameter.name}
          parameter={parameter}
          input={form.getInputProps(`parameters.${parameter.name}`)}
        />
      ))}
      <PlacementFields
        value={form.values.placement}
        onChange={(value) => form.setFieldValue("placement", value)}
        usesGpus={command.gpus !== null}
      />
    </ServerForm>
  );
}

export function CommandForm({ experiment, close }: FormProps): ReactNode {
  const { data, error } = useQuery(CHOICES, { variables: { id: experiment.id, domain: experiment.dataset.domain } });
  const [chosen, choose] = useState("");
  if (!data) return error ? <Problem message={error.message} /> : <Skeleton h={200} data-loading />;
  const command = data.commands.find(({ name }) => name === chosen) ?? data.commands.at(0);
  if (!command) {
    return (
      <Text size="sm">
        No command is declared. Whoever runs the server can add some to <Code>lab.yaml</Code> in its data directory.
        Those of the StudentSim authors are ready in <Code>docs/authors-commands.yaml</Code>.
      </Text>
    );
  }
  return (
    <>
      <NativeSelect
        label="Command"
        description={command.description}
        data={data.commands.map(({ name }) => name)}
        value={command.name}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
        mb="md"
      />
      <LaunchForm key={command.name} command={command} choices={data} experiment={experiment} close={close} />
    </>
  );
}
