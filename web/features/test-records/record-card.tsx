import { Badge, Blockquote, Box, Flex, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { formatEnum } from "../../shared/display/format.ts";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import type { Answer, TestRecord } from "./test-record.ts";

/** What a raw answer amounts to. */
export interface Reading {
  label: string;
  /** The raw answer, where it says more than the label. */
  reply?: string;
}

interface RecordCardProps {
  record: TestRecord;
  title: string;
  /** Drawn first, such as a board. */
  figure?: ReactNode;
  read: (answer: string) => Reading;
  colorOf: (simulator: string) => string;
  /** The problem, and what the student made of it. */
  children: ReactNode;
}

const SHOWN_CHARACTERS = 60;

/** A language model's answer can run to pages. */
function Folded({ text }: { text: string }): ReactNode {
  if (text.length <= SHOWN_CHARACTERS) return text;
  return (
    <details>
      <summary style={{ paddingBlock: 4 }}>{text.slice(0, SHOWN_CHARACTERS)}…</summary>
      {text.slice(SHOWN_CHARACTERS)}
    </details>
  );
}

function ReadAnswer({ label, isTarget, reply }: Reading & { isTarget: boolean }): ReactNode {
  return (
    <>
      <Group gap={4} wrap="nowrap" fw={isTarget ? 650 : undefined}>
        <Folded text={label} />
        {isTarget && (
          <Check
            size={14}
            role="img"
            aria-label="matches"
            color="var(--mantine-color-teal-text)"
            style={{ flex: "none" }}
          />
        )}
      </Group>
      {reply && (
        <Box fz="xs" c="dimmed">
          <Folded text={`“${reply}”`} />
        </Box>
      )}
    </>
  );
}

function Answers({ record: { kind, answers }, title, read, colorOf }: RecordCardProps): ReactNode {
  const control = (
    header: string,
    key: "withoutGuidance" | "withShuffledGuidance",
    scoreKey: `score${Capitalize<typeof key>}`,
  ): Column<Answer>[] =>
    answers.every((answer) => answer[key] === null)
      ? []
      : [
          {
            header,
            cell: ({ [key]: answer, [scoreKey]: score }) =>
              answer === null ? null : <ReadAnswer {...read(answer)} isTarget={score === 1} />,
          },
        ];
  return (
    <DataTable
      label={`Answers: ${title}`}
      rows={answers}
      rowKey={({ simulator }) => simulator}
      columns={[
        {
          header: "Simulator",
          cell: ({ simulator }) => (
            <SeriesLabel color={colorOf(simulator)}>
              <Text span inherit maw={200} truncate>
                {simulator}
              </Text>
            </SeriesLabel>
          ),
        },
        {
          header: kind === "GUIDED" ? "With guidance" : "Answer",
          cell: ({ answer, matches }) => <ReadAnswer {...read(answer)} isTarget={matches} />,
        },
        ...control("No guidance", "withoutGuidance", "scoreWithoutGuidance"),
        ...control("Shuffled guidance", "withShuffledGuidance", "scoreWithShuffledGuidance"),
      ]}
    />
  );
}

/** A test record whose answers are short enough for a table. */
export function RecordCard(props: RecordCardProps): ReactNode {
  const { record, title, figure, children } = props;
  return (
    <Paper component="article" p="sm" miw={0}>
      <Flex gap="md" wrap="wrap">
        {figure}
        <Stack gap={8} flex={figure ? "1 1 16rem" : "1 1 24rem"} miw={0}>
          <Title order={3}>{title}</Title>
          {record.mode && (
            <Group gap="xs">
              <Badge color="gray">{formatEnum(record.mode)}</Badge>
              <Badge color="gray">{record.statesAnswer ? "Answer stated" : "Answer withheld"}</Badge>
            </Group>
          )}
          {children}
          {record.guidance && (
            <Blockquote px="sm" py={8} m={0} radius="sm">
              <Text size="sm">{record.guidance}</Text>
            </Blockquote>
          )}
        </Stack>
        {record.answers.length > 0 && (
          <Box flex="1 1 26rem" miw={0}>
            <Answers {...props} />
          </Box>
        )}
      </Flex>
    </Paper>
  );
}
