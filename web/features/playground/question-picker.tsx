import { useQuery } from "@apollo/client/react";
import { Badge, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedState } from "@mantine/hooks";
import type { ReactNode } from "react";
import { labelOf, type MathProblem } from "../../../core/domains/math/problem.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { TYPING_PAUSE_MS } from "../../shared/form/typing-pause.ts";
import { updateUrl } from "../../shared/url-state.ts";
import { NO_PROBLEM } from "./playground.ts";

const QUESTIONS = graphql(`
  query PoolQuestions($datasetId: ID!, $search: String) {
    poolQuestions(datasetId: $datasetId, search: $search, first: 200) { totalCount nodes { item question skills } }
  }
`);

const LABEL_CHARACTERS = 70;

interface QuestionPickerProps {
  datasetId: string;
  problem: Pick<MathProblem, "item" | "question" | "key" | "options"> | undefined;
}

export function QuestionPicker({ datasetId, problem }: QuestionPickerProps): ReactNode {
  const [search, setSearch] = useDebouncedState("", TYPING_PAUSE_MS);
  const { data, previousData, error } = useQuery(QUESTIONS, { variables: { datasetId, search } });
  const { nodes = [], totalCount = 0 } = (data ?? previousData)?.poolQuestions ?? {};
  const choices = nodes.map(({ item, question, skills }) => ({
    value: item,
    label: (question ?? [item, ...skills.slice(-1)].join(": ")).slice(0, LABEL_CHARACTERS),
  }));
  const shown = totalCount > nodes.length ? `the first ${nodes.length} of ` : "";
  return (
    <Stack gap="xs">
      <TextInput
        type="search"
        size="xs"
        aria-label="Search questions"
        placeholder="Search questions"
        onChange={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <NativeSelect
        size="xs"
        aria-label="Question"
        data={[{ value: "", label: `Choose from ${shown}${countOf(totalCount, "question")}` }, ...choices]}
        value={nodes.find(({ item }) => item === problem?.item)?.item ?? ""}
        onChange={({ currentTarget }) => updateUrl({ ...NO_PROBLEM, item: currentTarget.value })}
      />
      <Problem message={error?.message} />
      {problem && (
        <Text size="sm" mt="xs" style={{ whiteSpace: "pre-line" }}>
          {problem.question ?? `Question ${problem.item}, whose text was not recorded.`}
        </Text>
      )}
      {problem?.options.map((option) => (
        <Group key={option.letter} gap={8}>
          <Text size="sm">{labelOf(option)}</Text>
          {option.letter === problem.key && <Badge color="gray">Key</Badge>}
        </Group>
      ))}
    </Stack>
  );
}
