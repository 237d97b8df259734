import { ActionIcon, Box, Button, Group, NativeSelect, Skeleton, Stack, Text, TextInput } from "@mantine/core";
import { ChevronLeft, ChevronRight, Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { EmptyState } from "../display/empty-state.tsx";
import { formatCount } from "../display/format.ts";
import { useTypingPause } from "../form/typing-pause.ts";
import type { ListState } from "./list-state.ts";
import { QueryLink, type QuerySource } from "./query-link.tsx";

export interface Paging {
  shown: number;
  total: number;
  previous?: () => void;
  next?: () => void;
}

interface ListFrameProps {
  /** What is listed, in the plural and in lower case. */
  label: string;
  /** What the search looks through, if not the rows as a whole. */
  searched?: string;
  list: ListState;
  source: QuerySource;
  /** Undefined until the first rows arrive. */
  paging: Paging | undefined;
  error?: Error;
  /** Shown before the search box. */
  controls?: ReactNode;
  empty: ReactNode;
  children: ReactNode;
}

function SearchBox({ label, list }: Pick<ListFrameProps, "label" | "list">): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const { onType, onBlur } = useTypingPause((search) => list.change({ search }));
  useEffect(() => {
    // The address lags behind someone who is typing, and must not overwrite their text.
    if (input.current && input.current !== document.activeElement) input.current.value = list.search;
  }, [list.search]);
  return (
    <TextInput
      ref={input}
      type="search"
      size="xs"
      w={170}
      aria-label={`Search ${label}`}
      placeholder={`Search ${label}`}
      leftSection={<Search size={14} />}
      onChange={(event) => onType(event.currentTarget.value)}
      onBlur={onBlur}
    />
  );
}

function Pager({ label, paging, onTurn }: { label: string; paging: Paging; onTurn: () => void }): ReactNode {
  const { shown, total, previous, next } = paging;
  const turning = (turn?: () => void) => (): void => {
    turn?.();
    onTurn();
  };
  return (
    <Group justify="space-between">
      <Text size="xs" c="dimmed" role="status">
        Showing {formatCount(shown)} of {formatCount(total)}
      </Text>
      {(previous || next) && (
        <ActionIcon.Group>
          <ActionIcon
            variant="default"
            aria-label={`Previous ${label}`}
            disabled={!previous}
            onClick={turning(previous)}
          >
            <ChevronLeft size={16} />
          </ActionIcon>
          <ActionIcon variant="default" aria-label={`Next ${label}`} disabled={!next} onClick={turning(next)}>
            <ChevronRight size={16} />
          </ActionIcon>
        </ActionIcon.Group>
      )}
    </Group>
  );
}

/** What every list has around its rows: search, its query, paging, and the loading, failed and empty states. */
export function ListFrame({
  label,
  searched = label,
  list,
  source,
  paging,
  error,
  controls,
  empty,
  children,
}: ListFrameProps): ReactNode {
  const toolbar = useRef<HTMLDivElement>(null);
  const startOver = list.isNarrowed && (
    <Button variant="default" size="xs" onClick={list.reset}>
      Show all {label}
    </Button>
  );

  function body(): ReactNode {
    if (error)
      return (
        <EmptyState title={`The ${label} could not be loaded`} action={startOver}>
          {error.message}
        </EmptyState>
      );
    if (!paging) return <Skeleton h={120} data-loading />;
    if (paging.shown > 0)
      return (
        <>
          {children}
          <Pager label={label} paging={paging} onTurn={() => toolbar.current?.scrollIntoView({ block: "nearest" })} />
        </>
      );
    if (!list.isNarrowed) return empty;
    return (
      <EmptyState title={`No ${label} match`} action={startOver}>
        Try a shorter search, or other filters.
      </EmptyState>
    );
  }

  return (
    <Stack gap="xs">
      <Group ref={toolbar} gap={8}>
        {controls}
        <SearchBox label={searched} list={list} />
        {list.filters.map((filter) => (
          <NativeSelect
            key={filter.name}
            size="xs"
            maw={132}
            aria-label={filter.label}
            data={[{ value: "", label: filter.any }, ...filter.choices]}
            value={list.chosen(filter) ?? ""}
            onChange={(event) => list.change({ [filter.name]: event.currentTarget.value })}
          />
        ))}
        <Box ml="auto">
          <QueryLink label={`the ${label}`} source={source} />
        </Box>
      </Group>
      {body()}
    </Stack>
  );
}
