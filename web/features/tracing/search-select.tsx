import { Select } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import type { ReactNode } from "react";
import { TYPING_PAUSE_MS } from "../../shared/form/typing-pause.ts";

interface SearchSelectProps {
  label: string;
  value: string;
  /** The server's matches, each with what else it is known by. */
  matches: { value: string; detail: string | null }[];
  onSearch(search: string): void;
  onChange(value: string): void;
}

/** A choice among more things than could be listed, which the server searches. */
export function SearchSelect({ label, value, matches, onSearch, onChange }: SearchSelectProps): ReactNode {
  const search = useDebouncedCallback((text: string) => onSearch(text === value ? "" : text), TYPING_PAUSE_MS);
  const details = new Map(matches.map((match) => [match.value, match.detail]));
  return (
    <Select
      size="xs"
      w={220}
      label={label}
      searchable
      allowDeselect={false}
      value={value}
      data={[...new Set([...details.keys(), value])]}
      filter={({ options }) => options.filter((option) => "value" in option && details.has(option.value))}
      renderOption={({ option }) => [option.value, details.get(option.value)].filter(Boolean).join(" · ")}
      nothingFoundMessage="No match"
      onFocus={(event) => event.currentTarget.select()}
      onSearchChange={search}
      onChange={(chosen) => chosen && onChange(chosen)}
    />
  );
}
