import { formatEnum } from "../display/format.ts";
import { type UrlChanges, updateUrl, useAddress } from "../url-state.ts";
import type { Sort } from "./data-table.tsx";

/** A choice that narrows a list. */
export interface Filter<Value extends string = string> {
  name: string;
  label: string;
  /** What to call making no choice. */
  any: string;
  choices: { value: Value; label: string }[];
}

export function enumFilter<Value extends string>(name: string, values: Value[]): Filter<Value> {
  return {
    name,
    label: formatEnum(name),
    any: `Any ${name}`,
    choices: values.map((value) => ({ value, label: formatEnum(value) })),
  };
}

export interface ListState {
  search: string;
  filters: Filter[];
  /** Whether a search, a filter or a later page may be hiding rows. */
  isNarrowed: boolean;
  get(name: string): string | undefined;
  chosen<Value extends string>(filter: Filter<Value>): Value | undefined;
  /** Goes back to the first page, unless the changes name another. */
  change(changes: UrlChanges): void;
  reset(): void;
}

const PAGE_PARAMETERS = ["page", "after", "before"];

function cleared(names: string[]): UrlChanges {
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** A list's search, filters, order and page, kept in the address. Lists that share a page each need a `scope`. */
export function useListState(scope?: string, filters: Filter[] = [], textFilters: string[] = []): ListState {
  const parameters = useAddress();
  const narrowing = ["search", ...textFilters, ...filters.map(({ name }) => name), ...PAGE_PARAMETERS];
  const scoped = (name: string): string => (scope ? `${scope}.${name}` : name);
  const get = (name: string): string | undefined => parameters.get(scoped(name)) ?? undefined;

  function change(changes: UrlChanges): void {
    const entries = Object.entries({ ...cleared(PAGE_PARAMETERS), ...changes });
    updateUrl(Object.fromEntries(entries.map(([name, value]) => [scoped(name), value])));
  }

  return {
    search: get("search") ?? "",
    filters,
    isNarrowed: narrowing.some(get),
    get,
    chosen: ({ name, choices }) => choices.find(({ value }) => value === get(name))?.value,
    change,
    reset: () => change(cleared(narrowing)),
  };
}

/** The order that the address asks for, if the list has such a column. */
export function sortOf<Key extends string>(
  list: ListState,
  columns: { sortBy?: Key }[],
  fallback: Sort<Key>,
): Sort<Key> {
  const by = columns.find(({ sortBy }) => sortBy && sortBy === list.get("by"))?.sortBy;
  return by ? { by, direction: list.get("direction") === "DESC" ? "DESC" : "ASC" } : fallback;
}

/** For the API's filters that take a list of values. */
export function only<Value>(choice: Value | undefined): Value[] | undefined {
  return choice === undefined ? undefined : [choice];
}
