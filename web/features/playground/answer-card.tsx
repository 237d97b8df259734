import { Box, Group, Paper, Progress, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import { StaleBadge } from "../datasets/stale.tsx";
import type { Played, Reply } from "./playground.ts";

interface Look {
  color: string;
  /** An answer as people write it. */
  labelOf: (answer: string) => string;
}

const HEADLINE_CHARACTERS = 40;

const formatChance = (probability: number): string =>
  probability < 0.005 ? "< 1%" : `${Math.round(100 * probability)}%`;

function Try({ title, reply, color, labelOf }: Look & { title: string; reply: Reply }): ReactNode {
  const { answer, text, alternatives } = reply;
  const label = answer === null ? "No answer" : labelOf(answer);
  return (
    <Stack gap={4} role="group" aria-label={title}>
      <Group justify="space-between" align="baseline" gap="xs">
        <Text size="xs" c="dimmed">
          {title}
        </Text>
        {label.length > HEADLINE_CHARACTERS ? (
          <Text size="sm" style={{ whiteSpace: "pre-line" }}>
            {label}
          </Text>
        ) : (
          <Text fw={650}>{label}</Text>
        )}
      </Group>
      {text && text !== answer && (
        <Text size="xs" c="dimmed" lineClamp={6} title={text}>
          “{text}”
        </Text>
      )}
      {alternatives.map(({ answer: other, probability }) => (
        <Group key={other} gap={8} wrap="nowrap">
          <Text size="xs" w="28%" truncate title={labelOf(other)}>
            {labelOf(other)}
          </Text>
          <Progress flex={1} size="sm" color={color} value={100 * probability} transitionDuration={200} aria-hidden />
          <Text size="xs" w={34} ta="right">
            {formatChance(probability)}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}

export function AnswerCard({ answer, ...look }: Look & { answer: Played["answers"][number] }): ReactNode {
  const { simulator, unavailable, unaided, revised } = answer;
  const isDeaf = revised && !simulator.inputs?.includes("guidance");
  const remark = isDeaf ? "It reads no guidance, so its answer stands." : unavailable;
  return (
    <Paper component="article" p="sm" miw={0} aria-label={simulator.name}>
      <Stack gap="xs">
        <Box>
          <Title order={3}>
            <SeriesLabel color={look.color}>{simulator.name}</SeriesLabel>
          </Title>
          <Group gap={6} wrap="nowrap">
            <Text size="xs" c="dimmed" truncate>
              {simulator.experiment.name}
            </Text>
            <Box flex="none">
              <StaleBadge isStale={simulator.experiment.isStale} />
            </Box>
          </Group>
        </Box>
        {unaided && <Try title="Unaided" reply={unaided} {...look} />}
        {revised && !isDeaf && <Try title="After guidance" reply={revised} {...look} />}
        {remark && (
          <Text size="xs" c="dimmed">
            {remark}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}
