"use client";

import { Badge, Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { type ReactNode, useState } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { DOMAIN_FILTER, DOMAINS, type Domain } from "../../shared/domains.ts";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { type Person, Preview } from "./preview.tsx";

const ERASURES = graphql(
  `query Erasures($filter: ErasureFilter, $sort: ErasureSort, $first: Int, $after: String, $last: Int, $before: String) {
    erasures(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id createdAt domain requestedBy completedAt liftedAt holdings { pseudonyms } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function ErasureState({ of }: { of: { completedAt: string | null; liftedAt: string | null } }): ReactNode {
  if (!of.completedAt) return <Badge color="indigo">Under way</Badge>;
  return of.liftedAt ? <Badge color="gray">Complete, and lifted</Badge> : <Badge color="teal">Complete</Badge>;
}

/** The name stays out of the address, and so out of the browser's history. */
function Lookup(): ReactNode {
  const form = useForm<{ name: string; domain: Domain }>({ initialValues: { name: "", domain: "CHESS" } });
  const [person, setPerson] = useState<Person>();
  return (
    <Section
      title="Find a person"
      description="By their name in the source files. This also finds people who are only in a pool or an answer log."
    >
      <form onSubmit={form.onSubmit(setPerson)}>
        <Group align="flex-end" gap="xs">
          <TextInput label="Name" required autoComplete="off" w={280} {...form.getInputProps("name")} />
          <NativeSelect label="Domain" data={DOMAIN_FILTER.choices} {...form.getInputProps("domain")} />
          <Button type="submit">Show what is held</Button>
        </Group>
      </form>
      {person && <Preview key={JSON.stringify(person)} person={person} />}
    </Section>
  );
}

export function ErasuresPage(): ReactNode {
  if (!useIsLead()) return <Page title="Erasures" description="Only leads can export or erase a person’s data." />;
  return (
    <Page title="Erasures" description="Export all that is held about one person, or erase it for good.">
      <Lookup />
      <Section
        title="Receipts"
        description="They hold no name, so note a receipt’s id with the request that it answers."
      >
        <ConnectionList
          label="receipts"
          query={ERASURES}
          defaultSort={NEWEST_FIRST}
          columns={[
            {
              header: "Requested",
              sortBy: "CREATED_AT",
              cell: ({ id, createdAt }) => <Link href={routes.erasure(id)}>{formatTime(createdAt)}</Link>,
            },
            { header: "State", cell: (erasure) => <ErasureState of={erasure} /> },
            { header: "Domain", cell: ({ domain }) => DOMAINS[domain].name },
            { header: "By", cell: ({ requestedBy }) => requestedBy },
            { header: "Datasets", numeric: true, cell: ({ holdings }) => holdings.length },
          ]}
          empty={<EmptyState title="Nobody has been erased">Each erasure leaves a receipt here.</EmptyState>}
        />
      </Section>
    </Page>
  );
}
