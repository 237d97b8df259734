import { useQuery } from "@apollo/client/react";
import { Group, NativeSelect, Skeleton, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { updateUrl, useAddress, useUrlChoice } from "../../shared/url-state.ts";
import { AttentionSection } from "./attention-section.tsx";
import { ChanceSection } from "./chance-section.tsx";
import { MasterySection } from "./mastery-section.tsx";
import { SearchSelect } from "./search-select.tsx";
import { TRACED_STUDENT } from "./student.ts";
import { type Tracing, testedModels } from "./tracing.ts";

const STUDENTS = graphql(`
  query TracedStudents($id: ID!, $search: String) {
    tracedStudents(tracingId: $id, search: $search) { pseudonym outsideName }
  }
`);

export function StudentView({ tracing }: { tracing: Tracing }): ReactNode {
  const models = testedModels(tracing);
  const model = useUrlChoice("model", models) ?? models[0];
  const unsearched = useQuery(STUDENTS, { variables: { id: tracing.id, search: "" } });
  const student = useAddress().get("student") ?? unsearched.data?.tracedStudents[0].pseudonym;
  const [search, setSearch] = useState("");
  const { data, previousData } = useQuery(STUDENTS, { variables: { id: tracing.id, search } });
  const matches = (data ?? previousData)?.tracedStudents ?? [];
  const hasTimes = !tracing.dataset.answerLog?.timeless;
  if (!student)
    return unsearched.error ? <Problem message={unsearched.error.message} /> : <Skeleton h={240} data-loading />;
  return (
    <Stack>
      <Group gap="xs" align="flex-end">
        <SearchSelect
          label="Student"
          value={student}
          matches={matches.map(({ pseudonym, outsideName }) => ({ value: pseudonym, detail: outsideName }))}
          onSearch={setSearch}
          onChange={(chosen) => updateUrl({ student: chosen, window: null })}
        />
        <NativeSelect
          size="xs"
          label="Model"
          data={models}
          value={model}
          onChange={(event) => updateUrl({ model: event.currentTarget.value })}
        />
      </Group>
      <Detail query={TRACED_STUDENT} variables={{ student, model }}>
        {(traced, source) => (
          <Stack>
            <Text size="sm" c="dimmed">
              {traced.outsideName ? `${student} is “${traced.outsideName}” in the files, and` : student} gave{" "}
              {countOf(traced.answerCount, "answer")}
              {tracing.settings.protocol === "paper" && " without the repeats"}. All below is from fold {traced.fold}'s{" "}
              {model}, which was trained without them.
            </Text>
            {traced.windowCount > 0 && <AttentionSection tracingId={tracing.id} student={traced} />}
            <MasterySection student={traced} source={source} hasTimes={hasTimes} />
            <ChanceSection tracingId={tracing.id} student={traced} hasTimes={hasTimes} />
          </Stack>
        )}
      </Detail>
    </Stack>
  );
}
