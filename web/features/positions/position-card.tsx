import { Badge, Blockquote, Box, Flex, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Board, MISTAKE_COLOR, TARGET_COLOR } from "../../shared/chess/board.tsx";
import { sanOf, sideToMove } from "../../shared/chess/notation.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";

export const POSITION = graphql(`
  fragment Position on TestRecord {
    key kind target wrongAnswer mode guidance statesAnswer
    problem { __typename ... on ChessProblem { fen ply lastMoves } }
    answers { simulator answer matches withoutGuidance withShuffledGuidance }
  }
`);

type Position = ResultOf<typeof POSITION>;
type Answer = Position["answers"][number];

function Move({ fen, move, matches }: { fen: string; move: string | null; matches?: boolean }): ReactNode {
  if (move === null) return "–";
  return (
    <Group component="span" display="inline-flex" gap={4} wrap="nowrap" fw={matches ? 650 : undefined}>
      {sanOf(fen, move) ?? `${move} (illegal)`}
      {matches && <Check size={14} role="img" aria-label="matches" color="var(--mantine-color-teal-text)" />}
    </Group>
  );
}

export function PositionCard({
  position,
  colorOf,
}: {
  position: Position;
  colorOf: (simulator: string) => string;
}): ReactNode {
  const { problem, target, wrongAnswer, mode, guidance, answers } = position;
  if (problem.__typename !== "ChessProblem") return null;
  const { fen, ply, lastMoves } = problem;
  const isGuided = position.kind === "GUIDED";
  const known = [
    ...(wrongAnswer ? [{ label: "Student's mistake", move: wrongAnswer, color: MISTAKE_COLOR }] : []),
    { label: isGuided ? "Correction" : "Student played", move: target, color: TARGET_COLOR },
  ];
  const control = (header: string, key: "withoutGuidance" | "withShuffledGuidance"): Column<Answer> => ({
    header,
    cell: (answer) => <Move fen={fen} move={answer[key]} matches={answer[key] === target} />,
  });
  const title = `Move ${Math.floor(ply / 2) + 1}, ${formatEnum(sideToMove(fen))} to play`;
  return (
    <Paper component="article" p="sm" miw={0}>
      <Flex gap="md" wrap="wrap">
        <Box w={{ base: "100%", xs: 240 }} flex="none">
          <Board
            fen={fen}
            lastMove={lastMoves.at(-1)}
            arrows={[
              ...known,
              ...answers.map(({ simulator, answer }) => ({ move: answer, color: colorOf(simulator) })),
            ].filter(({ move }) => sanOf(fen, move))}
          />
        </Box>
        <Stack gap={8} flex="1 1 16rem" miw={0}>
          <Title order={3}>{title}</Title>
          {mode && (
            <Group gap="xs">
              <Badge color="gray">{formatEnum(mode)}</Badge>
              <Badge color="gray">{position.statesAnswer ? "Answer stated" : "Answer withheld"}</Badge>
            </Group>
          )}
          <Flex columnGap="md" wrap="wrap">
            {known.map(({ label, move, color }) => (
              <SeriesLabel key={label} color={color}>
                <span>
                  {label} <b>{sanOf(fen, move)}</b>
                </span>
              </SeriesLabel>
            ))}
          </Flex>
          {guidance && (
            <Blockquote px="sm" py={8} m={0} radius="sm">
              <Text size="sm">{guidance}</Text>
            </Blockquote>
          )}
        </Stack>
        <Box flex="1 1 26rem" miw={0}>
          <DataTable
            label={`Answers: ${title}`}
            rows={answers}
            rowKey={({ simulator }) => simulator}
            columns={[
              {
                header: "Simulator",
                cell: ({ simulator }) => <SeriesLabel color={colorOf(simulator)}>{simulator}</SeriesLabel>,
              },
              {
                header: isGuided ? "With guidance" : "Move",
                cell: ({ answer, matches }) => <Move fen={fen} move={answer} matches={matches} />,
              },
              ...(isGuided
                ? [control("No guidance", "withoutGuidance"), control("Shuffled guidance", "withShuffledGuidance")]
                : []),
            ]}
          />
        </Box>
      </Flex>
    </Paper>
  );
}
