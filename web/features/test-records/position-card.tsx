import { Box, Flex } from "@mantine/core";
import type { ReactNode } from "react";
import { readMove } from "../../../core/domains/chess/answers.ts";
import { Board, MISTAKE_COLOR, TARGET_COLOR } from "../../shared/chess/board.tsx";
import { MoveLabels } from "../../shared/chess/move-labels.tsx";
import { sanOf, sideToMove } from "../../shared/chess/notation.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { type Reading, RecordCard } from "./record-card.tsx";
import type { CardProps } from "./test-record.ts";

export function PositionCard({
  record,
  problem: { fen, ply, lastMoves },
  colorOf,
}: CardProps<"ChessProblem">): ReactNode {
  const { kind, target, wrongAnswer, answers } = record;
  const moveIn = (answer: string): string => readMove(answer, fen, wrongAnswer ?? undefined) ?? "";
  const known = [
    ...(wrongAnswer ? [{ label: "Student's mistake", move: wrongAnswer, color: MISTAKE_COLOR }] : []),
    { label: kind === "GUIDED" ? "Correction" : "Student played", move: target, color: TARGET_COLOR },
  ];
  const answered = answers.map(({ simulator, answer }) => ({ move: moveIn(answer), color: colorOf(simulator) }));

  function read(answer: string): Reading {
    const move = moveIn(answer);
    const label = sanOf(fen, move) ?? "No legal move";
    return { label, reply: [move, label].includes(answer) ? undefined : answer };
  }

  return (
    <RecordCard
      record={record}
      title={`Move ${Math.floor(ply / 2) + 1}, ${formatEnum(sideToMove(fen))} to play`}
      figure={
        <Box w={{ base: "100%", xs: 240 }} flex="none">
          <Board
            fen={fen}
            lastMove={lastMoves.at(-1)}
            arrows={[...known, ...answered].filter(({ move }) => sanOf(fen, move))}
          />
        </Box>
      }
      read={read}
      colorOf={colorOf}
    >
      <Flex columnGap="md" wrap="wrap">
        <MoveLabels fen={fen} moves={known} />
      </Flex>
    </RecordCard>
  );
}
