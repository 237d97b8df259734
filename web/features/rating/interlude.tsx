import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import type { ReactNode } from "react";
import { countOf } from "../../shared/display/format.ts";
import type { Desk } from "./rating-api.ts";
import type { RatingSession } from "./rating-session.ts";
import { Key, useShortcuts } from "./shortcuts.tsx";

const RECHECK_MS = 5000;

const WORDING: Record<Desk["state"], { title: string; text: string }> = {
  DRAFT: { title: "This study is not open yet", text: "Keep your link. This page moves on by itself when it opens." },
  PAUSED: { title: "This study is paused", text: "Keep your link. This page moves on by itself when it resumes." },
  CLOSED: { title: "This study has closed", text: "It takes no more ratings. Thank you for your time." },
  OPEN: { title: "You have finished", text: "No item needs your rating now. Thank you for your time." },
};

/** What an annotator sees when there is no item for them. */
export function Interlude({ session, desk: { state, progress } }: { session: RatingSession; desk: Desk }): ReactNode {
  const { title, text } = WORDING[state];
  const isWaiting = state === "DRAFT" || state === "PAUSED";
  useInterval(() => isWaiting && session.resume(), RECHECK_MS, { autoInvoke: true });
  const review = state !== "CLOSED" && progress.given > 0 ? () => session.visit(progress.given) : undefined;
  useShortcuts({ "[": review });
  return (
    <Paper p="xl" maw={520} mx="auto" mt="xl" role="status">
      <Stack align="center" ta="center" gap="xs">
        <Title order={2} fz="xl">
          {title}
        </Title>
        <Text c="dimmed">{text}</Text>
        {progress.rated > 0 && <Text>Your {countOf(progress.rated, "rating")} reached the server.</Text>}
        <Group gap="xs" justify="center" mt="xs">
          {review && (
            <Button variant="default" onClick={review}>
              Look over your answers <Key>[</Key>
            </Button>
          )}
          {state === "OPEN" && (
            <Button variant="default" onClick={session.resume}>
              Check for more
            </Button>
          )}
        </Group>
      </Stack>
    </Paper>
  );
}
