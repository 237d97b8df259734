import { useMutation } from "@apollo/client/react";
import { SimpleGrid, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { type Filter, useListState } from "../../shared/table/list-state.ts";
import { PAGE_INFO, useConnection } from "../../shared/table/use-connection.ts";
import { giveawayFilter } from "./giveaways.tsx";
import { ITEM, type Item, ItemCard } from "./item-card.tsx";
import type { Study } from "./study.ts";

const ITEMS = graphql(
  `query StudyItems($studyId: ID!, $filter: StudyItemFilter, $first: Int, $after: String, $last: Int, $before: String) {
    studyItems(studyId: $studyId, filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...Item }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [ITEM, PAGE_INFO],
);
const EDIT = graphql(`
  mutation EditStudyItem($id: ID!, $guidance: String!) { editStudyItem(id: $id, guidance: $guidance) { id } }
`);
const REMOVE = graphql("mutation RemoveStudyPosition($id: ID!) { removeStudyPosition(id: $id) { id } }");

const PAGE_SIZE = 12;

export function conditionFilter({ conditions }: Study): Filter {
  const choices = conditions.map(({ id, name }) => ({ value: id, label: name }));
  return { name: "condition", label: "Condition", any: "Any condition", choices };
}

function EditForm({ item: { id, sentences }, close }: { item: Item; close: () => void }): ReactNode {
  const [edit] = useMutation(EDIT);
  const form = useForm({ initialValues: { guidance: sentences.join("") } });
  return (
    <ServerForm
      form={form}
      submitLabel="Save"
      onSubmit={(values) => edit({ variables: { id, ...values } }).then(close)}
    >
      <Textarea label="Guidance" required rows={8} data-autofocus {...form.getInputProps("guidance")} />
    </ServerForm>
  );
}

function ItemActions({ item }: { item: Item }): ReactNode {
  const { id, label } = item.position;
  const [remove] = useMutation(REMOVE, { variables: { id } });
  return (
    <>
      <DialogButton label="Edit" title="Edit the response" wide>
        {(close) => <EditForm item={item} close={close} />}
      </DialogButton>
      <ConfirmButton label="Remove position" question={`Remove position ${label}?`} onConfirm={remove}>
        Every condition's response to it goes too, so that the conditions stay comparable.
      </ConfirmButton>
    </>
  );
}

export function Items({ study }: { study: Study }): ReactNode {
  const giveaways = study.giveaways ?? [];
  const [byCondition, byGiveaway] = [conditionFilter(study), giveawayFilter(giveaways)];
  const list = useListState("items", byGiveaway.choices.length > 0 ? [byCondition, byGiveaway] : [byCondition]);
  const filter = {
    search: list.search || undefined,
    conditionId: list.chosen(byCondition),
    ids: giveaways[Number(list.chosen(byGiveaway)) - 1]?.itemIds,
  };
  const variables = { studyId: study.id, filter };
  const { rows, ...frame } = useConnection({ query: ITEMS, variables, list, pageSize: PAGE_SIZE });
  return (
    <Section title="Items" description="The red arrow is the student's mistake. Annotators never see a better move.">
      <ListFrame
        label="items"
        searched="guidance"
        list={list}
        {...frame}
        empty={<EmptyState title="No items">Add responses from files or from tutors.</EmptyState>}
      >
        <SimpleGrid cols={{ base: 1, xl: 2 }} spacing="sm">
          {rows.map((item) => (
            <ItemCard key={item.id} item={item} aside={study.state === "DRAFT" && <ItemActions item={item} />}>
              <Text size="sm" style={{ whiteSpace: "pre-wrap" }}>
                {item.sentences.join("")}
              </Text>
            </ItemCard>
          ))}
        </SimpleGrid>
      </ListFrame>
    </Section>
  );
}
