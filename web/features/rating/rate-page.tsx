"use client";

import { Alert, Box, Center, Group, Loader, Paper, Progress, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { WifiOff } from "lucide-react";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ColorSchemeToggle } from "../../shared/layout/shell.tsx";
import { routes } from "../../shared/routes.ts";
import { useAddress } from "../../shared/url-state.ts";
import { Doorway } from "../session/doorway.tsx";
import { Briefing, Instructions } from "./briefing.tsx";
import { Interlude } from "./interlude.tsx";
import classes from "./rating.module.css";
import type { Desk, Seat } from "./rating-api.ts";
import { RatingSession } from "./rating-session.ts";
import { TaskScreen } from "./task-screen.tsx";

function Header({ desk, hasAccount }: { desk: Desk; hasAccount: boolean }): ReactNode {
  const { rated, skipped, remaining } = desk.progress;
  useDocumentTitle(`${desk.name} · StudentSim Lab`);
  return (
    <Box component="header" mb="md">
      <Group gap="xs" mb={6} wrap="nowrap">
        {hasAccount && <Link href={routes.studies}>←&nbsp;Studies</Link>}
        <Title order={1} fz="md" flex={1} lineClamp={1}>
          {desk.name}
        </Title>
        {desk.hasStarted && (
          <DialogButton label="Instructions" wide>
            {() => <Instructions desk={desk} />}
          </DialogButton>
        )}
        <ColorSchemeToggle />
      </Group>
      {desk.hasStarted && (
        <Group gap="sm" wrap="nowrap">
          <Progress
            flex={1}
            size="sm"
            value={(100 * rated) / Math.max(1, rated + remaining)}
            aria-label="Your progress"
          />
          <Text size="xs" c="dimmed">
            {rated} rated{skipped > 0 && `, ${skipped} skipped`}
            {remaining > 0 && `, about ${remaining} to go`}
          </Text>
        </Group>
      )}
    </Box>
  );
}

function NoAccess({ seat }: { seat: Seat }): ReactNode {
  return seat.secret ? (
    <Doorway
      title="This link does not work"
      description="It has expired, was withdrawn or is incomplete. Ask the study's lead for a new one. The ratings that you sent are kept."
    />
  ) : (
    <Doorway
      title="You have no place in this study"
      description="Open the whole link that you were sent, or sign in with the account that was invited."
    >
      <LinkButton href={routes.studies}>Go to your studies</LinkButton>
    </Doorway>
  );
}

function RatingRoom({ seat }: { seat: Seat }): ReactNode {
  const [session] = useState(() => new RatingSession(seat));
  const { desk, task, answers, busy, offline, denied, notice } = useSyncExternalStore(
    session.subscribe,
    session.getState,
  );
  useEffect(() => void session.resume(), [session]);
  if (denied) return <NoAccess seat={seat} />;

  function screen(): ReactNode {
    if (!desk)
      return (
        <Center h="60dvh" data-loading>
          <Loader role="img" aria-label="Loading" />
        </Center>
      );
    if (task)
      return <TaskScreen session={session} desk={desk} task={task} answers={answers} busy={busy} offline={offline} />;
    if (!desk.hasStarted && desk.state === "OPEN") return <Briefing desk={desk} onStart={session.start} />;
    return <Interlude session={session} desk={desk} />;
  }

  return (
    <Box maw={1240} mx="auto" px={{ base: "xs", sm: "lg" }} py="sm">
      {desk && <Header desk={desk} hasAccount={!seat.secret} />}
      <main>
        {offline && (
          <Paper className={classes.offline} shadow="md">
            <Alert color="yellow" icon={<WifiOff />} title="The server cannot be reached">
              Your answers are kept on this device, and will be sent as soon as it is back.
            </Alert>
          </Paper>
        )}
        {notice && (
          <Alert color="yellow" mb="md">
            {notice.replace(/^chessRating/, "Your chess rating")}
          </Alert>
        )}
        {screen()}
      </main>
    </Box>
  );
}

function onHashChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

export function RatePage(): ReactNode {
  const studyId = useAddress().get("study") ?? undefined;
  const secret = useSyncExternalStore(
    onHashChange,
    () => window.location.hash.slice(1),
    () => null,
  );
  return secret !== null && <RatingRoom key={`${secret} ${studyId}`} seat={secret ? { secret } : { studyId }} />;
}
