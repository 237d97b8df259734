"use client";

import { useQuery } from "@apollo/client/react";
import { Box, Button, Flex, Group, Skeleton, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { labelOf as optionLabel } from "../../../core/domains/math/problem.ts";
import { sanOf } from "../../shared/chess/notation.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { seriesColor } from "../../shared/plot/series.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { StudentRecords } from "../students/student-records.tsx";
import { AnswerCard } from "./answer-card.tsx";
import { type Cast, CastFields, useCast } from "./cast.tsx";
import { NO_PROBLEM, PLAYGROUND, type Played } from "./playground.ts";
import { PositionEditor } from "./position-editor.tsx";
import { QuestionPicker } from "./question-picker.tsx";
import { TypedField } from "./typed-field.tsx";
import { WritingTask } from "./writing-task.tsx";

const CARDS = { display: "grid", gap: 12, gridTemplateColumns: "repeat(auto-fit, minmax(9.5rem, 1fr))" };

function labelIn({ problem }: Played, answer: string): string {
  if (problem.__typename === "ChessProblem") return sanOf(problem.fen, answer) ?? answer;
  const option = problem.__typename === "MathProblem" && problem.options.find(({ letter }) => letter === answer);
  return option ? optionLabel(option) : answer;
}

function RecordButton({ studentId }: { studentId: string }): ReactNode {
  function take(record: string, close: () => void): void {
    updateUrl({ ...NO_PROBLEM, student: studentId, record });
    close();
  }
  return (
    <DialogButton label="Take a record" wide>
      {(close) => (
        <StudentRecords
          studentId={studentId}
          action={(record) => (
            <Button size="xs" onClick={() => take(record, close)}>
              Take this one
            </Button>
          )}
        />
      )}
    </DialogButton>
  );
}

/** What the student made of the record that the problem was taken from. */
function Source({ played }: { played: Played }): ReactNode {
  if (!played.source) return null;
  const { target, wrongAnswer, guidance } = played.source.record;
  const isEssay = played.problem.__typename === "EssayProblem";
  // The record itself marks an essay's error.
  const mistake = isEssay ? null : wrongAnswer;
  return (
    <>
      <Group gap="xs" justify="space-between">
        <Text size="sm" lineClamp={12}>
          {isEssay ? (
            `The student wrote: ${wrongAnswer ?? target}`
          ) : (
            <>
              The student answered <b>{labelIn(played, wrongAnswer ?? target)}</b>.
            </>
          )}
        </Text>
        {guidance && (
          <Button variant="default" size="xs" onClick={() => updateUrl({ guidance, mistake })}>
            Use the record's guidance
          </Button>
        )}
      </Group>
      <Caveat>
        {played.source.split === "TRAIN"
          ? "This is a training record, so the student's own simulator has learned from it."
          : null}
      </Caveat>
    </>
  );
}

function Stage({ cast: { dataset, studentId, simulatorIds } }: { cast: Cast }): ReactNode {
  const address = useAddress();
  const [record, fen, moves, item, topic, guidance, mistake] = Object.keys(NO_PROBLEM).map(
    (name) => address.get(name) ?? undefined,
  );
  const variables = { input: { studentId, simulatorIds, record, fen, moves, item, topic, guidance, mistake } };
  const isPosed = dataset.domain === "CHESS" || Boolean(record ?? item ?? topic);
  const { data, previousData, error, loading } = useQuery(PLAYGROUND, { variables, skip: !isPosed });
  const played = isPosed && !error ? (data ?? previousData)?.playground : undefined;
  const problem = played?.problem;
  const arrows = played?.answers.flatMap(({ unaided, revised }, index) => {
    const move = (revised ?? unaided)?.answer;
    return move ? { move, color: seriesColor(index) } : [];
  });
  const told =
    dataset.domain === "L2" ? "the marked place" : mistake && played ? labelIn(played, mistake) : "its answer";

  return (
    <Flex gap="md" wrap="wrap" align="flex-start">
      <Box flex="1 1 20rem" maw={{ md: 400 }} miw={0}>
        <Section title="Problem" actions={<RecordButton studentId={studentId} />}>
          {dataset.domain === "CHESS" && (
            <PositionEditor
              answered={problem?.__typename === "ChessProblem" ? problem : undefined}
              arrows={arrows ?? []}
            />
          )}
          {dataset.domain === "L2" && (
            <WritingTask problem={problem?.__typename === "EssayProblem" ? problem : undefined} />
          )}
          {dataset.domain === "MATH" && (
            <QuestionPicker
              datasetId={dataset.id}
              problem={problem?.__typename === "MathProblem" ? problem : undefined}
            />
          )}
          {played && <Source played={played} />}
        </Section>
      </Box>
      <Box flex="3 1 28rem" miw={0}>
        <Section
          title="Answers"
          badges={<ProvenanceBadge provenance={dataset.provenance} />}
          actions={<QueryLink label="the answers" source={{ query: PLAYGROUND, variables }} />}
        >
          <TypedField
            label="Guidance"
            description={`Each simulator is told that ${told} was a mistake, reads this, and tries again.`}
            placeholder="Say what a tutor would"
            text={guidance ?? ""}
            onPause={(text) => updateUrl({ guidance: text })}
          />
          <Problem message={error?.message} />
          {!isPosed && <EmptyState title="No problem yet">Set one, or take one of the student's records.</EmptyState>}
          {isPosed && simulatorIds.length === 0 && (
            <EmptyState title="No simulators">Choose some above, or launch an experiment on this dataset.</EmptyState>
          )}
          <div style={CARDS} aria-busy={loading} data-loading={loading || undefined}>
            {played?.answers.map((answer, index) => (
              <AnswerCard
                key={answer.simulator.id}
                answer={answer}
                color={seriesColor(index)}
                labelOf={(each) => labelIn(played, each)}
              />
            ))}
          </div>
        </Section>
      </Box>
    </Flex>
  );
}

export function PlaygroundPage(): ReactNode {
  const { cast, error } = useCast();
  return (
    <Page
      title="Playground"
      description="Set a problem, see how simulators answer it as one student, and tell them where they went wrong."
    >
      <Problem message={error?.message} />
      {cast === undefined && !error && <Skeleton h={240} data-loading />}
      {cast === null && <NothingLaunched title="No students yet" />}
      {cast && (
        <Stack>
          <CastFields cast={cast} />
          <Stage key={cast.dataset.id} cast={cast} />
        </Stack>
      )}
    </Page>
  );
}
