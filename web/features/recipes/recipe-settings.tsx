import { useQuery } from "@apollo/client/react";
import { Code, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Enum, graphql } from "../../shared/api/graphql.ts";
import type { Domain } from "../../shared/domains.ts";
import { DataTable } from "../../shared/table/data-table.tsx";

const RECIPE_SCHEMA = graphql(`
  query RecipeSchema($domain: Domain!, $family: RecipeFamily!) { recipeSchema(domain: $domain, family: $family) }
`);

/** The part of JSON Schema that the server uses to describe a setting. */
export interface SettingSchema {
  description?: string;
  type?: string;
  enum?: string[];
}

export interface Recipe {
  domain: Domain;
  family: Enum<"RecipeFamily">;
  settings: Record<string, unknown>;
}

/** In the order that the server lists them, which the database does not keep for stored settings. */
export function useSettingSchemas({ domain, family }: Recipe): [string, SettingSchema][] {
  const properties = useQuery(RECIPE_SCHEMA, { variables: { domain, family } }).data?.recipeSchema?.properties;
  return Object.entries((properties ?? {}) as Record<string, SettingSchema>);
}

export function RecipeSettings({ recipe }: { recipe: Recipe }): ReactNode {
  const { settings } = recipe;
  const schemas = new Map(useSettingSchemas(recipe));
  const names = new Set([...schemas.keys(), ...Object.keys(settings)]);
  return (
    <DataTable
      label="Settings"
      rows={[...names].filter((name) => name in settings)}
      rowKey={(name) => name}
      columns={[
        { header: "Setting", narrow: true, cell: (name) => <Code>{name}</Code> },
        { header: "Value", narrow: true, cell: (name) => [settings[name] ?? "–"].flat().join(", ") },
        {
          header: "Meaning",
          cell: (name) => (
            <Text inherit miw={220}>
              {schemas.get(name)?.description}
            </Text>
          ),
        },
      ]}
    />
  );
}
