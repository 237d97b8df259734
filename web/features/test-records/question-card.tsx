import { Badge, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { labelOf, type Option } from "../../../core/domains/math/problem.ts";
import { readChoice } from "../../../core/domains/math/replies.ts";
import { type Reading, RecordCard } from "./record-card.tsx";
import type { CardProps } from "./test-record.ts";

interface Mark {
  label: string;
  color: string;
  answer: string | null;
}

/** A marked answer that is none of the options, as with free text, gets a line of its own. */
function Options({ label, options, marks }: { label: string; options: Option[]; marks: Mark[] }): ReactNode {
  const texts = new Map(options.map((option) => [option.letter, labelOf(option)]));
  for (const { answer } of marks) if (answer !== null && !texts.has(answer)) texts.set(answer, answer);
  return (
    <Stack component="ul" aria-label={label} gap={4} m={0} p={0}>
      {[...texts].map(([answer, text]) => (
        <Group component="li" key={answer} gap={8}>
          <Text size="sm">{text}</Text>
          {marks
            .filter((mark) => mark.answer === answer)
            .map((mark) => (
              <Badge key={mark.label} color={mark.color}>
                {mark.label}
              </Badge>
            ))}
        </Group>
      ))}
    </Stack>
  );
}

export function QuestionCard({ record, problem, colorOf }: CardProps<"MathProblem">): ReactNode {
  const { item, question, skills, key, options, revisedOptions } = problem;
  const { kind, target, wrongAnswer } = record;
  const first: Mark[] = [
    { label: "Key", color: "gray", answer: key },
    { label: "Student's mistake", color: "red", answer: wrongAnswer },
  ];
  const wanted: Mark = { label: kind === "GUIDED" ? "Correction" : "Student's answer", color: "teal", answer: target };
  const offered = revisedOptions ?? options;

  function read(answer: string): Reading {
    const option = readChoice(answer, offered);
    if (offered.length === 0) return { label: answer };
    const label = option ? labelOf(option) : "No option";
    return { label, reply: answer === option?.letter ? undefined : answer };
  }

  return (
    <RecordCard
      record={record}
      title={question === item ? "Question" : `Question ${item}`}
      read={read}
      colorOf={colorOf}
    >
      {skills.length > 0 && (
        <Text size="xs" c="dimmed">
          {skills.join(" · ")}
        </Text>
      )}
      {question && (
        <Text size="sm" style={{ whiteSpace: "pre-line" }}>
          {question}
        </Text>
      )}
      <Options label="Options" options={options} marks={revisedOptions ? first : [...first, wanted]} />
      {revisedOptions && (
        <>
          <Text size="xs" c="dimmed">
            The tutor letters the options anew:
          </Text>
          <Options label="Options after guidance" options={revisedOptions} marks={[wanted]} />
        </>
      )}
    </RecordCard>
  );
}
