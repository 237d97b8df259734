import { Badge, Blockquote, Box, Flex, Group, Highlight, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { formatCentipawns } from "../../../core/tutoring/check-wording.ts";
import { NO_RL } from "../../../core/tutoring/conditions.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Board, MISTAKE_COLOR, TARGET_COLOR } from "../../shared/chess/board.tsx";
import { MoveLabels } from "../../shared/chess/move-labels.tsx";
import { sanOf, sideToMove } from "../../shared/chess/notation.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { formatEnum, formatShare, withSign } from "../../shared/display/format.ts";
import { ConditionLabel, conditionColor } from "./condition-label.tsx";

export const POSITION = graphql(`
  fragment RolledOut on HeldOutPosition {
    episodeId studentId fen wrongMove bestMove
    rollouts {
      condition guidance revisedMove centipawnGain reward quality styleGate perceptionGate
      auditorMove auditorGain statesAnswer
      falseClaims { kind text explanation }
    }
  }
`);

type Position = ResultOf<typeof POSITION>;

const formatGain = withSign(formatCentipawns);

function SecondTry({ position, move, gain }: { position: Position; move: string | null; gain: number }): ReactNode {
  if (move === null) return "no legal move";
  return (
    <>
      <b>{sanOf(position.fen, move)}</b>,{" "}
      {move === position.wrongMove ? "the mistake again" : `${formatGain(gain)} centipawns`}
    </>
  );
}

function Rollout({ position, rollout }: { position: Position; rollout: Position["rollouts"][number] }): ReactNode {
  const { condition, guidance, revisedMove, falseClaims, reward, quality, styleGate, perceptionGate } = rollout;
  const arrows = [
    { move: position.wrongMove, color: MISTAKE_COLOR },
    ...(revisedMove ? [{ move: revisedMove, color: conditionColor(condition) }] : []),
    { move: position.bestMove, color: TARGET_COLOR },
  ];
  return (
    <Flex gap="sm" wrap="wrap" flex="1 1 18rem" miw={0} align="flex-start">
      <Box w={{ base: "100%", xs: 208 }} flex="none">
        <Board fen={position.fen} arrows={arrows} />
      </Box>
      <Stack gap={6} flex="1 1 14rem" miw={0}>
        <Group gap={6}>
          <Title order={4} fz="sm">
            <ConditionLabel condition={condition} />
          </Title>
          <Badge color="gray">{condition === NO_RL ? "Before RL" : "After RL"}</Badge>
          {rollout.statesAnswer && <Badge color="yellow">Gives the answer away</Badge>}
        </Group>
        <Blockquote px="sm" py={8} m={0} radius="sm">
          <Highlight size="sm" highlight={falseClaims.map(({ text }) => text)}>
            {guidance || "(nothing)"}
          </Highlight>
        </Blockquote>
        {falseClaims.map(({ kind, text, explanation }) => (
          <Caveat key={`${kind} ${text}`}>{`${formatEnum(kind)}: “${text}”. ${explanation}`}</Caveat>
        ))}
        <div>
          <Text size="sm">
            Simulator: <SecondTry position={position} move={revisedMove} gain={rollout.centipawnGain} />
          </Text>
          <Text size="sm">
            Auditor: <SecondTry position={position} move={rollout.auditorMove} gain={rollout.auditorGain} />
          </Text>
          <Text size="sm">
            Reward <b>{formatShare(reward)}</b>
          </Text>
          <Text size="xs" c="dimmed">
            Move quality {formatShare(quality)}, style gate {formatShare(styleGate)}, perception gate{" "}
            {formatShare(perceptionGate)}
          </Text>
        </div>
      </Stack>
    </Flex>
  );
}

/** One held-out mistake, with what each condition said and what the simulators played next. */
export function RolloutCard({ position, student }: { position: Position; student: string | undefined }): ReactNode {
  const { fen, wrongMove, bestMove, rollouts } = position;
  const known = [
    { label: "Mistake", move: wrongMove, color: MISTAKE_COLOR },
    { label: "Engine's choice", move: bestMove, color: TARGET_COLOR },
  ];
  return (
    <Paper component="article" p="sm" miw={0}>
      <Flex columnGap="md" wrap="wrap" align="center" mb="xs">
        <Title order={3}>{[student, `${formatEnum(sideToMove(fen))} to play`].filter(Boolean).join(", ")}</Title>
        <MoveLabels fen={fen} moves={known} />
      </Flex>
      <Flex gap="md" wrap="wrap" align="flex-start">
        {rollouts.map((rollout) => (
          <Rollout key={rollout.condition} position={position} rollout={rollout} />
        ))}
      </Flex>
    </Paper>
  );
}
