"use client";

import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Facts } from "../../shared/display/facts.tsx";
import { formatBytes, formatCount, formatShare } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Link } from "../../shared/display/link.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { StaleNotice } from "../datasets/stale.tsx";
import { LineageSection } from "../lineage/lineage-section.tsx";
import { RecipeSettings } from "../recipes/recipe-settings.tsx";
import { ADAPTER, type Adapter } from "./adapter.ts";
import { AdapterList, KIND_NAMES } from "./adapter-list.tsx";
import { EvaluateForm } from "./evaluate-form.tsx";
import { OriginBadge } from "./origin-badge.tsx";

const UNKNOWN = "Unknown";
const NOT_CHECKED =
  "It was trained elsewhere. Its dataset, recipe, seed, parent and GPU hours are as stated when it was registered, and could not be checked.";

const known = (value: number | null, format: (value: number) => string): string =>
  value === null ? UNKNOWN : format(value);

const formatHours = (hours: number): string => hours.toLocaleString("en", { maximumSignificantDigits: 3 });

function Lineage({ adapter }: { adapter: Adapter }): ReactNode {
  const { lineage, experiment, parent, student, job } = adapter;
  const { dataset } = experiment;
  const isRegistered = lineage.origin === "REGISTERED";
  return (
    <>
      <Caveat>{isRegistered ? NOT_CHECKED : null}</Caveat>
      <Facts
        facts={{
          "Base model": adapter.baseModel,
          "Continued from": parent ? (
            <Link href={routes.adapter(parent.id)}>{parent.name}</Link>
          ) : (
            (isRegistered || null) && UNKNOWN
          ),
          Dataset:
            lineage.datasetHash === dataset.contentHash ? (
              <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>
            ) : null,
          "Dataset hash": lineage.datasetHash ? <Hash value={lineage.datasetHash} /> : UNKNOWN,
          Recipe: lineage.recipeName ?? UNKNOWN,
          Seed: lineage.seed ?? UNKNOWN,
          Student: student && <Link href={routes.student(student.id)}>{student.pseudonym}</Link>,
          Experiment: <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
          [isRegistered ? "Registered by" : "Trained by"]: <Link href={routes.job(job.id)}>{job.name}</Link>,
        }}
      />
    </>
  );
}

function Training({ adapter }: { adapter: Adapter }): ReactNode {
  return (
    <Facts
      facts={{
        Parameters: formatCount(adapter.parameters),
        Records: known(adapter.records, formatCount),
        Steps: known(adapter.steps, formatCount),
        "Final loss": known(adapter.loss, formatShare),
        "GPU hours": adapter.baseModel && known(adapter.gpuHours, formatHours),
        Size: formatBytes(adapter.bytes),
        "SHA-256": <Hash value={adapter.sha256} />,
      }}
    />
  );
}

/** Only leads have an address to download from. */
function Actions({ adapter }: { adapter: Adapter }): ReactNode {
  if (!adapter.downloadUrl) return null;
  return (
    <>
      {adapter.baseModel && (
        <DialogButton label="Evaluate" wide>
          {() => <EvaluateForm adapter={adapter} />}
        </DialogButton>
      )}
      <Button component="a" href={adapter.downloadUrl} download size="xs" leftSection={<Download size={14} />}>
        {adapter.baseModel ? "Download PEFT folder" : "Download weights"}
      </Button>
    </>
  );
}

function Details({ adapter: { versions, lineage, baseModel, experiment } }: { adapter: Adapter }): ReactNode {
  const libraries = Object.entries(versions ?? {}).map(([name, version]) => [name, String(version)]);
  const recipe = { domain: experiment.dataset.domain, family: baseModel ? "LANGUAGE_MODEL" : "COMPACT" } as const;
  return (
    <>
      {libraries.length > 0 && (
        <Section title="Versions">
          <Facts facts={Object.fromEntries(libraries)} />
        </Section>
      )}
      {lineage.settings && (
        <Section title={`Recipe ${lineage.recipeName}`} description="Its settings as they were at the launch.">
          <RecipeSettings recipe={{ ...recipe, settings: lineage.settings }} />
        </Section>
      )}
    </>
  );
}

export function AdapterPage(): ReactNode {
  return (
    <Detail query={ADAPTER}>
      {(adapter, source) => (
        <Page
          title={`Adapter ${adapter.name}`}
          description={KIND_NAMES[adapter.kind]}
          parent={{ label: "Adapters", href: routes.adapters }}
          badges={<OriginBadge adapter={adapter} />}
          actions={<Actions adapter={adapter} />}
        >
          <StaleNotice experimentId={adapter.experiment.id} />
          <Section title="Origin" actions={<QueryLink label="the adapter" source={source} />}>
            <Lineage adapter={adapter} />
          </Section>
          <Section title="Training">
            <Training adapter={adapter} />
          </Section>
          {adapter.kind === "POOLED" && (
            <Section title="Continued from it">
              <AdapterList filter={{ parentId: adapter.id, experimentId: adapter.experiment.id }} />
            </Section>
          )}
          <LineageSection id={adapter.id} />
          <Details adapter={adapter} />
        </Page>
      )}
    </Detail>
  );
}
