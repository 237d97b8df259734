"use client";

import { useQuery } from "@apollo/client/react";
import { FileInput, NativeSelect, SimpleGrid, Skeleton } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { MAX_FILE_BYTES } from "../../../core/experiments/experiment-file.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FormPage } from "../launch/form-page.tsx";
import { FileLauncher } from "./file-launcher.tsx";

const CHOICES = graphql(`
  query SweepChoices {
    experimentTemplates { name title yaml }
    datasets(first: 1000, filter: { kind: RECORDS, status: [SUCCEEDED, RUNNING, QUEUED] }) {
      nodes { id name domain createdAt }
    }
  }
`);

function NewSweepForm({ choices }: { choices: ResultOf<typeof CHOICES> }): ReactNode {
  const { experimentTemplates: templates, datasets } = choices;
  const [opened, setOpened] = useState<{ file: File; text: string } | null>(null);
  const chosen = useUrlChoice(
    "template",
    templates.map(({ name }) => name),
  );
  const datasetId = useUrlChoice(
    "dataset",
    datasets.nodes.map(({ id }) => id),
  );
  const text = opened?.text ?? templates.find(({ name }) => name === chosen)?.yaml ?? "";

  function open(file: File | null): void {
    if (!file) return;
    // Unlike `file.text()`, it heeds a byte order mark, as Windows writes for UTF-16.
    const reader = new FileReader();
    reader.onload = (): void => {
      setOpened({ file, text: String(reader.result) });
      updateUrl({ template: null });
    };
    // Enough of a file that is too long for the editor to refuse it.
    reader.readAsText(file.slice(0, MAX_FILE_BYTES + 1));
  }

  function chooseTemplate(template: string): void {
    setOpened(null);
    updateUrl({ template });
  }

  return (
    <Section title="Experiment" description="Start from a template, open a file, or paste one below.">
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NativeSelect
          label="Template"
          data={[{ value: "", label: "None" }, ...templates.map(({ name, title }) => ({ value: name, label: title }))]}
          value={chosen ?? ""}
          onChange={(event) => chooseTemplate(event.currentTarget.value)}
        />
        <FileInput
          label="Open a YAML file"
          placeholder="Choose…"
          accept=".yaml,.yml"
          value={opened?.file ?? null}
          onChange={open}
        />
      </SimpleGrid>
      <NativeSelect
        label="Dataset"
        data={[
          { value: "", label: "What the file says" },
          ...datasets.nodes.map(({ id, name, domain, createdAt }) => ({
            value: id,
            label: `${name} (${DOMAINS[domain].name}, ${formatTime(createdAt)})`,
          })),
        ]}
        value={datasetId ?? ""}
        onChange={(event) => updateUrl({ dataset: event.currentTarget.value })}
      />
      <FileLauncher key={text} initialText={text} datasetId={datasetId} />
    </Section>
  );
}

export function NewSweepPage(): ReactNode {
  const isLead = useIsLead();
  const { data, error } = useQuery(CHOICES, { skip: !isLead });
  return (
    <FormPage
      title="New sweep"
      parent={{ label: "Sweeps", href: routes.sweeps }}
      description="A file with “sweep” or “seeds” launches a sweep, and any other launches one experiment."
      action="launch sweeps"
    >
      <Problem message={error?.message} />
      {data ? <NewSweepForm choices={data} /> : !error && <Skeleton h={240} data-loading />}
    </FormPage>
  );
}
