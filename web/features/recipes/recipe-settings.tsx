import { useQuery } from "@apollo/client/react";
import { Code } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { DataTable } from "../../shared/table/data-table.tsx";

const RECIPE_SCHEMA = graphql("query RecipeSchema { recipeSchema }");

/** The part of JSON Schema that the server uses to describe a setting. */
interface SettingSchema {
  description?: string;
  type?: string;
}

export type Settings = Record<string, unknown>;

/** In the order that the server lists them, which the database does not keep for stored settings. */
export function useSettingSchemas(): [string, SettingSchema][] {
  const properties = useQuery(RECIPE_SCHEMA).data?.recipeSchema?.properties;
  return Object.entries((properties ?? {}) as Record<string, SettingSchema>);
}

export function RecipeSettings({ settings }: { settings: Settings }): ReactNode {
  const schemas = new Map(useSettingSchemas());
  const names = new Set([...schemas.keys(), ...Object.keys(settings)]);
  return (
    <DataTable
      label="Settings"
      rows={[...names].filter((name) => name in settings)}
      rowKey={(name) => name}
      columns={[
        { header: "Setting", narrow: true, cell: (name) => <Code>{name}</Code> },
        { header: "Value", narrow: true, numeric: true, cell: (name) => JSON.stringify(settings[name]) },
        { header: "Meaning", cell: (name) => schemas.get(name)?.description },
      ]}
    />
  );
}
