import { useQuery } from "@apollo/client/react";
import { Badge, Combobox, Group, Kbd, Text, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue, useHotkeys } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { graphql, type ResultOf } from "../api/graphql.ts";
import { formatEnum } from "../display/format.ts";
import { TYPING_PAUSE_MS } from "../form/typing-pause.ts";
import { pageOf, SUBJECT } from "../subjects.ts";

const SEARCH = graphql(
  "query Search($text: String!) { search(text: $text) { ...Named context tags note isArchived } }",
  [SUBJECT],
);

function Hit({ hit }: { hit: ResultOf<typeof SEARCH>["search"][number] }): ReactNode {
  const { id, kind, name, context, tags, note, isArchived } = hit;
  return (
    <Combobox.Option value={id}>
      <Group gap={6} wrap="nowrap">
        <Text size="sm" fw={500} truncate flex={1}>
          {name}
        </Text>
        <Badge variant="default">{formatEnum(isArchived ? `archived ${kind}` : kind)}</Badge>
      </Group>
      <Text size="xs" truncate>
        {[...tags, note, context].filter(Boolean).join(" · ")}
      </Text>
    </Combobox.Option>
  );
}

/** Searches the whole lab. The slash key and Ctrl+K lead to it. */
export function SearchBox(): ReactNode {
  const router = useRouter();
  const input = useRef<HTMLInputElement>(null);
  const combobox = useCombobox();
  const [typed, setTyped] = useState("");
  const [text] = useDebouncedValue(typed.trim(), TYPING_PAUSE_MS);
  const { data, error } = useQuery(SEARCH, { variables: { text }, skip: !text, fetchPolicy: "no-cache" });
  const hits = data?.search;
  const focus = (): void => input.current?.focus();
  useHotkeys([
    ["/", focus],
    ["mod+K", focus],
  ]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new hits are what moves the highlight
  useEffect(() => void combobox.selectFirstOption(), [hits]);

  function open(id: string): void {
    const hit = hits?.find((each) => each.id === id);
    if (hit) router.push(pageOf(hit));
    setTyped("");
    input.current?.blur();
  }

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={open}
      withinPortal={false}
      width="min(30rem, 92vw)"
      position="bottom-start"
      shadow="md"
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          ref={input}
          size="xs"
          flex="0 1 20rem"
          miw={70}
          ml={{ md: 56 }}
          aria-label="Find anything"
          aria-keyshortcuts="/ Control+K"
          placeholder="Find anything"
          maxLength={200}
          leftSection={<Search size={14} />}
          rightSection={<Kbd size="xs">/</Kbd>}
          value={typed}
          onChange={({ currentTarget: { value } }) => {
            setTyped(value);
            if (value.trim()) combobox.openDropdown();
            else combobox.closeDropdown();
          }}
          onBlur={() => combobox.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Options aria-label="Found" mah="70vh" style={{ overflowY: "auto" }}>
          {hits?.map((hit) => (
            <Hit key={hit.id} hit={hit} />
          ))}
        </Combobox.Options>
        {!hits?.length && (
          <Combobox.Empty role="status">
            {error?.message ?? (hits ? "No name, question, tag or note has all these words." : "Searching…")}
          </Combobox.Empty>
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
