import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { withoutThinking } from "../../../core/chat.ts";
import { DELETE } from "../../../core/domains/l2/fragments.ts";
import classes from "./essay.module.css";
import { type Reading, RecordCard } from "./record-card.tsx";
import type { CardProps } from "./test-record.ts";

/** One error in an essay, with its guidance and each simulator's correction. */
export function CorrectionCard({ record, problem: { error }, colorOf }: CardProps<"EssayProblem">): ReactNode {
  const { target, wrongAnswer } = record;
  // A record that came as a conversation has the essay, and does not say where its error is.
  const { before, wrong, after, type } = error ?? { before: `${wrongAnswer}\n`, wrong: "", after: "", type: null };

  function read(answer: string): Reading {
    const correction = withoutThinking(answer);
    return { label: correction || "(nothing)" };
  }

  return (
    <RecordCard record={record} title={type ? `Error: ${type}` : "Error"} read={read} colorOf={colorOf}>
      <Text size="sm" className={classes.text}>
        {before}
        {wrong && <del>{wrong}</del>}
        {!(wrong && target === DELETE) && <ins>{target}</ins>}
        {after}
      </Text>
    </RecordCard>
  );
}
