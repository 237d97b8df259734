import { Button, Group, Paper, Stack, Text, Textarea, Title } from "@mantine/core";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { findMentions, type Mention } from "../../../core/domains/chess/mentions.ts";
import { AnalysisBoard } from "./analysis-board.tsx";
import { scoreOn } from "./answers.ts";
import { StudentProfile } from "./briefing.tsx";
import { Guidance } from "./guidance.tsx";
import classes from "./rating.module.css";
import type { Answers, Desk, Task } from "./rating-api.ts";
import type { RatingSession } from "./rating-session.ts";
import { Scales } from "./scales.tsx";
import { Key, leaveOnEscape, useShortcuts } from "./shortcuts.tsx";
import { SkipButton } from "./skip-button.tsx";
import { useStateFor } from "./use-state-for.ts";

interface TaskScreenProps {
  session: RatingSession;
  desk: Desk;
  task: Task;
  answers: Answers;
  busy: boolean;
  offline: boolean;
}

const NO_MOVES: string[] = [];
const MAX_COMMENT_CHARACTERS = 5000;

function standingOf({ status, skipReason }: Task, { state }: Desk): string | null {
  if (status === "RATED") return "You have rated this item. A change counts once you save it.";
  if (status === "SKIPPED") return `You skipped this item (${skipReason}). You can still rate it.`;
  if (status === "RELEASED") return "Others rated this item while you were away.";
  return state === "PAUSED" ? "The study is paused. You can still finish this item." : null;
}

function ItemHeading({ session, desk, task }: TaskScreenProps): ReactNode {
  const { number, status } = task;
  const heading = useRef<HTMLHeadingElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each item starts at the top, with the keys free
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [task]);
  const back = number > 1 ? () => session.visit(number - 1) : undefined;
  const onward = number < desk.progress.given ? () => session.visit(number + 1) : session.resume;
  const forward = status === "HELD" ? undefined : onward;
  useShortcuts({ "[": back, "]": forward });
  return (
    <div>
      <Group gap="xs" wrap="nowrap">
        <Title order={2} ref={heading} tabIndex={-1} flex={1} style={{ outline: "none" }}>
          Item {number}: what the tutor said
        </Title>
        <Button variant="default" size="compact-xs" disabled={!back} onClick={back}>
          Back <Key>[</Key>
        </Button>
        {forward && (
          <Button variant="default" size="compact-xs" onClick={forward}>
            Forward <Key>]</Key>
          </Button>
        )}
      </Group>
      <Text size="sm" c="var(--series-0)">
        {standingOf(task, desk)}
      </Text>
    </div>
  );
}

export function TaskScreen(props: TaskScreenProps): ReactNode {
  const { session, desk, task, answers, busy, offline } = props;
  const { number, sentences } = task;
  const mentions = useMemo(() => findMentions(task.sentences, task.fen, task.wrongMove), [task]);
  const [line, setLine] = useStateFor(task, NO_MOVES);
  const [stressed, setStressed] = useStateFor<Mention | null>(task, null);
  const [wasTooEarly, setTooEarly] = useStateFor(answers, false);
  const comment = useRef<HTMLTextAreaElement>(null);
  const scales = desk.rubric.filter(({ kind }) => kind !== "MARKING");
  const unanswered = desk.rubric.filter((scale) => scoreOn(answers, scale) === undefined);

  function submit(): void {
    if (unanswered.length > 0) setTooEarly(true);
    else void session.conclude({ number, answers });
  }
  useShortcuts({ Enter: submit, t: () => comment.current?.focus() });

  return (
    <div className={classes.task} aria-busy={busy}>
      <div className={classes.position}>
        <AnalysisBoard task={task} line={line} onLine={setLine} mentions={mentions} stressed={stressed} />
      </div>
      <Paper p={{ base: "sm", sm: "md" }}>
        <Stack>
          <ItemHeading {...props} />
          <Guidance
            sentences={sentences}
            mentions={mentions}
            marking={desk.rubric.find(({ kind }) => kind === "MARKING")}
            answers={answers}
            enter={session.enter}
            onStress={setStressed}
            onLine={setLine}
          />
          <StudentProfile desk={desk} />
          {scales.length > 0 && <Scales key={number} scales={scales} answers={answers} enter={session.enter} />}
          <Textarea
            ref={comment}
            aria-label="Comment"
            placeholder="A comment, if you have one"
            autosize
            maxLength={MAX_COMMENT_CHARACTERS}
            rightSection={<Key>T</Key>}
            value={answers.comment}
            onChange={({ currentTarget: { value } }) => session.enter((now) => ({ ...now, comment: value }))}
            onKeyDown={leaveOnEscape}
          />
          <Group gap="xs" wrap="nowrap">
            {task.status !== "RATED" && <SkipButton onSkip={(reason) => session.conclude({ number, reason })} />}
            <Text size="xs" flex={1} ta="right" role="status" c={wasTooEarly ? "var(--mantine-color-error)" : "dimmed"}>
              {unanswered.length > 0 &&
                `${wasTooEarly ? "Answer first" : "To answer"}: ${unanswered.map(({ name }) => name).join(", ")}`}
            </Text>
            <Button
              flex="none"
              loading={busy && offline}
              variant={unanswered.length > 0 ? "default" : "filled"}
              onClick={submit}
            >
              {task.status === "RATED" ? "Save" : "Submit"} <Key>Enter</Key>
            </Button>
          </Group>
        </Stack>
      </Paper>
    </div>
  );
}
