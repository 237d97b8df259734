"use client";

import { useMutation } from "@apollo/client/react";
import { Badge, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { type Enum, graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { DOMAIN_FILTER, DOMAINS } from "../../shared/domains.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, OLDEST_FIRST } from "../../shared/table/connection-list.tsx";
import type { Filter } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { FAMILY_NAMES } from "../simulators/family.ts";
import { ImportRecipesForm } from "./import-recipes.tsx";
import { RecipeForm } from "./recipe-form.tsx";
import { RecipeSettings } from "./recipe-settings.tsx";

const RECIPES = graphql(
  `query Recipes($filter: RecipeFilter, $sort: RecipeSort, $first: Int, $after: String, $last: Int, $before: String) {
    recipes(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id name description domain family builtIn settings createdAt }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const DELETE = graphql("mutation DeleteRecipe($id: ID!) { deleteRecipe(id: $id) }");

const FAMILY_FILTER: Filter<Enum<"RecipeFamily">> = {
  name: "family",
  label: "Trains",
  any: "Any family",
  choices: (["COMPACT", "LANGUAGE_MODEL", "COMPACT_TUTOR", "LANGUAGE_MODEL_TUTOR"] as const).map((value) => ({
    value,
    label: FAMILY_NAMES[value],
  })),
};

function RecipeActions({ recipe }: { recipe: ResultOf<typeof RECIPES>["recipes"]["nodes"][number] }): ReactNode {
  const { id, name, builtIn } = recipe;
  const isLead = useIsLead();
  const [remove] = useMutation(DELETE, { variables: { id } });
  return (
    <Group gap="xs" justify="flex-end" wrap="nowrap">
      {isLead && !builtIn && (
        <ConfirmButton label="Delete" question={`Delete “${name}”?`} onConfirm={remove}>
          Experiments and tutor trainings keep their own copy of its settings.
        </ConfirmButton>
      )}
      <DialogButton label="Settings" title={`Settings of ${name}`} wide>
        {() => <RecipeSettings recipe={recipe} />}
      </DialogButton>
      {isLead && (
        <DialogButton label="Copy and edit" title={`New recipe from ${name}`} wide>
          {(close) => <RecipeForm base={recipe} close={close} />}
        </DialogButton>
      )}
    </Group>
  );
}

export function RecipesPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <ListPage
      title="Recipes"
      description="Validated settings for training simulators and tutors. To make one, copy and edit another. Each launch keeps a copy of its own."
      actions={
        isLead && (
          <DialogButton label="Import YAML" title="Import training configs">
            {(close) => <ImportRecipesForm close={close} />}
          </DialogButton>
        )
      }
    >
      <ConnectionList
        label="recipes"
        query={RECIPES}
        filters={[DOMAIN_FILTER, FAMILY_FILTER]}
        variables={(list) => ({ filter: { domain: list.chosen(DOMAIN_FILTER), family: list.chosen(FAMILY_FILTER) } })}
        defaultSort={OLDEST_FIRST}
        columns={[
          {
            header: "Recipe",
            sortBy: "NAME",
            cell: ({ name, description }) => (
              <Described description={description} whole>
                {name}
              </Described>
            ),
          },
          { header: "Domain", cell: ({ domain }) => DOMAINS[domain].name },
          { header: "Trains", cell: ({ family }) => <Badge color="gray">{FAMILY_NAMES[family]}</Badge> },
          { header: "Origin", cell: ({ builtIn }) => (builtIn ? "Built\u00a0in" : "Added") },
          CREATED,
          { header: "Actions", numeric: true, cell: (recipe) => <RecipeActions recipe={recipe} /> },
        ]}
        empty={<EmptyState title="No recipes">Restart the server to restore the built-in ones.</EmptyState>}
      />
    </ListPage>
  );
}
