import { Button, Group, List, NumberInput, Paper, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { countOf } from "../../shared/display/format.ts";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import type { Desk } from "./rating-api.ts";

const KEEP_LINES = { whiteSpace: "pre-wrap" } as const;

export function StudentProfile({ desk: { studentProfile } }: { desk: Desk }): ReactNode {
  if (!studentProfile) return null;
  return (
    <Text size="sm" bg="var(--page-background)" p="xs" bdrs="md" style={KEEP_LINES}>
      <b>The student.</b> {studentProfile}
    </Text>
  );
}

export function Instructions({ desk }: { desk: Desk }): ReactNode {
  return (
    <Stack gap="sm">
      <Text style={KEEP_LINES}>{desk.instructions}</Text>
      <StudentProfile desk={desk} />
      <List size="sm" c="dimmed" spacing={2}>
        <List.Item>Point at a move in the guidance to see it on the board, and press it to play it.</List.Item>
        <List.Item>Try your own lines by moving the pieces. They are not recorded.</List.Item>
        <List.Item>
          With a keyboard, each control shows its key. Escape leaves a text box, and Ctrl+Enter submits from one.
        </List.Item>
        <List.Item>Your work is saved as you go. Stop at any time, and come back by the same link.</List.Item>
      </List>
    </Stack>
  );
}

export function Briefing({ desk, onStart }: { desk: Desk; onStart: (chessRating?: number) => void }): ReactNode {
  const [rating, setRating] = useState<NumberField>("");
  return (
    <Paper
      component="form"
      p="lg"
      maw={680}
      mx="auto"
      onSubmit={(event) => {
        event.preventDefault();
        onStart(numberIn(rating));
      }}
    >
      <Stack>
        <Title order={2}>Before you start</Title>
        <Instructions desk={desk} />
        <Text size="sm">
          There {desk.progress.remaining === 1 ? "is" : "are"} up to {countOf(desk.progress.remaining, "item")} for you.
          The results will call you {desk.pseudonym}.
        </Text>
        <Group align="flex-end" wrap="nowrap">
          <NumberInput
            flex={1}
            label="Your chess rating"
            description="Leave it empty if you have none."
            allowDecimal={false}
            allowNegative={false}
            maxLength={4}
            hideControls
            value={rating}
            onChange={setRating}
          />
          <Button type="submit">Start rating</Button>
        </Group>
      </Stack>
    </Paper>
  );
}
