"use client";

import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatBytes, formatCount, formatShare } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { AdapterList, KIND_NAMES } from "./adapter-list.tsx";

const ADAPTER = graphql(`
  query Adapter($id: ID!) {
    adapter(id: $id) {
      id name kind parameters records steps loss bytes sha256 downloadUrl createdAt
      student { id pseudonym }
      parent { id name }
      job { id name }
      experiment { id name provenance recipeName seed dataset { id name } }
    }
  }
`);

type Adapter = NonNullable<ResultOf<typeof ADAPTER>["adapter"]>;

function Lineage({ adapter: { experiment, parent, student, job } }: { adapter: Adapter }): ReactNode {
  return (
    <Facts
      facts={{
        Dataset: <Link href={routes.dataset(experiment.dataset.id)}>{experiment.dataset.name}</Link>,
        Experiment: <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
        Recipe: (
          <Link href={routes.experiment(experiment.id, { tab: "setup" })}>
            {experiment.recipeName}, seed {experiment.seed}
          </Link>
        ),
        "Continued from": parent && <Link href={routes.adapter(parent.id)}>{parent.name}</Link>,
        Student: student && <Link href={routes.student(student.id)}>{student.pseudonym}</Link>,
        "Trained by": <Link href={routes.job(job.id)}>{job.name}</Link>,
      }}
    />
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
          badges={<ProvenanceBadge provenance={adapter.experiment.provenance} />}
          actions={
            adapter.downloadUrl && (
              <Button component="a" href={adapter.downloadUrl} download size="xs" leftSection={<Download size={14} />}>
                Download weights
              </Button>
            )
          }
        >
          <Section title="Lineage" actions={<QueryLink label="the adapter" source={source} />}>
            <Lineage adapter={adapter} />
          </Section>
          <Section title="Training">
            <Facts
              facts={{
                Parameters: formatCount(adapter.parameters),
                Records: formatCount(adapter.records),
                Steps: formatCount(adapter.steps),
                "Final loss": formatShare(adapter.loss),
                Size: formatBytes(adapter.bytes),
                "SHA-256": <Hash value={adapter.sha256} />,
              }}
            />
          </Section>
          {adapter.kind === "POOLED" && (
            <Section title="Continued from it">
              <AdapterList filter={{ parentId: adapter.id, experimentId: adapter.experiment.id }} />
            </Section>
          )}
        </Page>
      )}
    </Detail>
  );
}
