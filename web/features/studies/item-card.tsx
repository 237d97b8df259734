import { Badge, Flex, Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Board, MISTAKE_COLOR, TARGET_COLOR } from "../../shared/chess/board.tsx";
import { sanOf } from "../../shared/chess/notation.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";

export const ITEM = graphql(`
  fragment Item on StudyItem {
    id sentences
    condition { id name }
    position { id label fen wrongMove betterMove isSynthetic }
  }
`);

export type Item = ResultOf<typeof ITEM>;

/** An item's board and names, beside whatever is to be said of it. */
export function ItemCard({ item, aside, children }: { item: Item; aside?: ReactNode; children: ReactNode }): ReactNode {
  const { label, fen, wrongMove, betterMove, isSynthetic } = item.position;
  const arrows = [
    { move: wrongMove, color: MISTAKE_COLOR },
    ...(betterMove ? [{ move: betterMove, color: TARGET_COLOR }] : []),
  ];
  return (
    <Paper component="article" p="sm">
      <Flex gap="md" direction={{ base: "column", sm: "row" }}>
        <Stack w={220} flex="none" gap={4}>
          <Board fen={fen} arrows={arrows} />
          <Text size="xs" c="dimmed">
            Played <b>{sanOf(fen, wrongMove)}</b>
            {betterMove && `, better ${sanOf(fen, betterMove)}`}
          </Text>
        </Stack>
        <Stack flex={1} miw={0} gap="xs">
          <Group gap="xs">
            <Title order={3}>Position {label}</Title>
            <Badge color="gray">{item.condition?.name ?? "Attention check"}</Badge>
            {isSynthetic && <ProvenanceBadge provenance="SYNTHETIC" />}
            <Group gap="xs" ml="auto">
              {aside}
            </Group>
          </Group>
          {children}
        </Stack>
      </Flex>
    </Paper>
  );
}
