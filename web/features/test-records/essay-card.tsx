import { Group, List, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { Issue } from "../../../core/domains/domain.ts";
import { ISSUE_TYPES } from "../../../core/domains/l2/error-profile.ts";
import { wordsOf } from "../../../core/domains/l2/words.ts";
import { countOf, formatShare } from "../../shared/display/format.ts";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import classes from "./essay.module.css";
import { passagesOf } from "./passages.ts";
import type { CardProps } from "./test-record.ts";

interface EssayProps {
  author: ReactNode;
  score?: number;
  text: string;
  /** Undefined until a checker has read the text. */
  issues?: Issue[];
}

function Findings({ text, issues }: { text: string; issues: Issue[] }): ReactNode {
  const words = countOf(wordsOf(text).length, "word");
  if (issues.length === 0)
    return (
      <Text size="xs" c="dimmed" py={4}>
        No errors found in {words}
      </Text>
    );
  const tallies = ISSUE_TYPES.flatMap((type) => {
    const { length } = issues.filter((issue) => issue.type === type);
    return length > 0 ? `${length} ${type}` : [];
  });
  return (
    <details className={classes.findings}>
      <summary>
        {countOf(issues.length, "error")} in {words}: {tallies.join(", ")}
      </summary>
      <List size="xs">
        {issues.map(({ start, end, message }) => (
          <List.Item key={`${start} ${end} ${message}`}>
            “{text.slice(start, end)}”: {message}
          </List.Item>
        ))}
      </List>
    </details>
  );
}

function Essay({ author, score, text, issues }: EssayProps): ReactNode {
  const counted = issues?.filter((issue) => ISSUE_TYPES.some((type) => type === issue.type));
  return (
    <Stack component="figure" gap={2} m={0} miw={0}>
      <Group component="figcaption" justify="space-between" fw={600} gap="xs">
        {author}
        {score !== undefined && <Text size="xs">Likeness {formatShare(score)}</Text>}
      </Group>
      {counted && <Findings text={text} issues={counted} />}
      <Text size="sm" className={classes.text}>
        {passagesOf(text, counted ?? []).map(({ start, text: words, issues: found }) =>
          found.length === 0 ? (
            words
          ) : (
            <mark key={start} data-type={found[0].type} title={found.map(({ message }) => message).join("\n")}>
              {words}
            </mark>
          ),
        )}
      </Text>
    </Stack>
  );
}

/** The student's essay beside each simulator's, with the errors that the run's checker found. */
export function EssayCard({
  record: { target, answers },
  problem: { topic, level },
  colorOf,
}: CardProps<"EssayProblem">): ReactNode {
  const students = answers.find(({ checked }) => checked)?.checked?.[1];
  return (
    <Paper component="article" p="sm" miw={0}>
      <Title order={3} mb="xs">
        {topic ?? "Free writing"}
        {level && `, level ${level}`}
      </Title>
      <div className={classes.essays}>
        <Essay author="The student" text={target} {...students} />
        {answers.map(({ simulator, answer, score, checked }) => (
          <Essay
            key={simulator}
            author={<SeriesLabel color={colorOf(simulator)}>{simulator}</SeriesLabel>}
            score={score}
            text={answer}
            {...checked?.[0]}
          />
        ))}
      </div>
    </Paper>
  );
}
