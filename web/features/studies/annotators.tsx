import { useMutation, useQuery } from "@apollo/client/react";
import { Badge, Group, NativeSelect, NumberInput, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Secret } from "../../shared/display/secret.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { ConnectionList, OLDEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { pollIntervalOf, type Study } from "./study.ts";

const ANNOTATORS = graphql(
  `query Annotators($studyId: ID!, $filter: AnnotatorFilter, $sort: AnnotatorSort, $first: Int, $after: String, $last: Int, $before: String) {
    annotators(studyId: $studyId, filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id pseudonym label chessRating rated startedAt expiresAt isImported isLead }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const ACCOUNTS = graphql(`
  query AnnotatorAccounts { users(first: 1000, filter: { role: ANNOTATOR }) { nodes { id name } } }
`);
const INVITE = graphql(`
  mutation InviteAnnotator($studyId: ID!, $label: String, $userId: ID, $expiresInDays: Float) {
    inviteAnnotator(studyId: $studyId, label: $label, userId: $userId, expiresInDays: $expiresInDays) { url }
  }
`);
const RENEW = graphql(`
  mutation RenewAnnotator($id: ID!, $expiresInDays: Float) { renewAnnotator(id: $id, expiresInDays: $expiresInDays) { url } }
`);
const REVOKE = graphql("mutation RevokeAnnotator($id: ID!) { revokeAnnotator(id: $id) { id } }");

const DEFAULT_DAYS = 14;
const DAYS_FIELD = { label: "Days until it expires", required: true, hideControls: true };

function AnnotatorLink({ url }: { url: string }): ReactNode {
  return (
    <Secret label="Link" description="For this one person. Pass it on yourself: it is not shown again." value={url} />
  );
}

function InviteForm({ studyId }: { studyId: string }): ReactNode {
  const accounts = useQuery(ACCOUNTS).data?.users.nodes ?? [];
  const [invite, { data }] = useMutation(INVITE);
  const form = useForm({ initialValues: { label: "", userId: "", expiresInDays: DEFAULT_DAYS } });
  if (data) return <AnnotatorLink url={data.inviteAnnotator.url} />;
  return (
    <ServerForm
      form={form}
      submitLabel="Make link"
      onSubmit={(values) => invite({ variables: { ...values, studyId, userId: values.userId || undefined } })}
    >
      <TextInput
        label="Who it is for"
        description="Only leads see this. Results use a pseudonym."
        data-autofocus
        {...form.getInputProps("label")}
      />
      {accounts.length > 0 && (
        <NativeSelect
          label="Account"
          data={[
            { value: "", label: "None: the link is enough" },
            ...accounts.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          {...form.getInputProps("userId")}
        />
      )}
      <NumberInput {...DAYS_FIELD} {...form.getInputProps("expiresInDays")} />
    </ServerForm>
  );
}

function RenewForm({ id }: { id: string }): ReactNode {
  const [renew, { data }] = useMutation(RENEW);
  const form = useForm({ initialValues: { expiresInDays: DEFAULT_DAYS } });
  if (data) return <AnnotatorLink url={data.renewAnnotator.url} />;
  return (
    <ServerForm form={form} submitLabel="Make link" onSubmit={(values) => renew({ variables: { id, ...values } })}>
      <Text size="sm">The new link leads to their work so far. The old one stops working.</Text>
      <NumberInput {...DAYS_FIELD} data-autofocus {...form.getInputProps("expiresInDays")} />
    </ServerForm>
  );
}

function Access({ expiresAt, isImported }: { expiresAt: string | null; isImported: boolean }): ReactNode {
  if (isImported) return <Badge color="gray">Imported</Badge>;
  if (!expiresAt) return <Badge color="red">Revoked</Badge>;
  return new Date(expiresAt) < new Date() ? <Badge color="yellow">Expired</Badge> : `Until ${formatTime(expiresAt)}`;
}

export function Annotators({ study }: { study: Study }): ReactNode {
  const [revoke] = useMutation(REVOKE);
  const canInvite = study.state !== "CLOSED";
  return (
    <Section
      title="Annotators"
      description="Each gets a link of their own, and needs no account."
      actions={
        canInvite && (
          <DialogButton label="Invite an annotator" primary>
            {() => <InviteForm studyId={study.id} />}
          </DialogButton>
        )
      }
    >
      <ConnectionList
        label="annotators"
        scope="annotators"
        query={ANNOTATORS}
        variables={() => ({ studyId: study.id })}
        defaultSort={OLDEST_FIRST}
        pollInterval={pollIntervalOf(study)}
        columns={[
          {
            header: "Annotator",
            sortBy: "CREATED_AT",
            cell: ({ pseudonym, label, isLead }) => (
              <Described description={`${label}${isLead ? " (a lead)" : ""}`}>{pseudonym}</Described>
            ),
          },
          { header: "Access", numeric: true, cell: (annotator) => <Access {...annotator} /> },
          { header: "Started", numeric: true, cell: ({ startedAt }) => startedAt && formatTime(startedAt) },
          { header: "Chess rating", sortBy: "CHESS_RATING", numeric: true, cell: ({ chessRating }) => chessRating },
          { header: "Rated", sortBy: "RATED", numeric: true, cell: ({ rated }) => formatCount(rated) },
          canInvite && {
            header: "Actions",
            numeric: true,
            cell: ({ id, pseudonym, expiresAt }) => (
              <Group gap="xs" justify="flex-end" wrap="nowrap">
                <DialogButton label="New link" title={`A new link for ${pseudonym}`}>
                  {() => <RenewForm id={id} />}
                </DialogButton>
                {expiresAt && (
                  <ConfirmButton
                    label="Revoke"
                    question={`End the access of ${pseudonym}?`}
                    onConfirm={() => revoke({ variables: { id } })}
                  >
                    Their ratings stay, and the item in their hand returns to the queue.
                  </ConfirmButton>
                )}
              </Group>
            ),
          },
        ]}
        empty={
          <EmptyState title="No annotators">
            {canInvite
              ? "Invite one to get a link that you can pass on."
              : "Import ratings that were gathered elsewhere."}
          </EmptyState>
        }
      />
    </Section>
  );
}
