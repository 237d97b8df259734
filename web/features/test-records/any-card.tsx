import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";
import type { Filter } from "../../shared/table/list-state.ts";
import { CorrectionCard } from "./correction-card.tsx";
import { EssayCard } from "./essay-card.tsx";
import { PositionCard } from "./position-card.tsx";
import { QuestionCard } from "./question-card.tsx";
import type { TestRecord } from "./test-record.ts";

export const KIND: Filter<Enum<"RecordKind">> = {
  name: "kind",
  label: "Kind of record",
  any: "Any kind",
  choices: [
    { value: "SINGLE_TURN", label: "Unaided" },
    { value: "GUIDED", label: "Guided" },
  ],
};

export function Card(props: { record: TestRecord; colorOf: (simulator: string) => string }): ReactNode {
  const { problem, kind } = props.record;
  switch (problem.__typename) {
    case "ChessProblem":
      return <PositionCard problem={problem} {...props} />;
    case "MathProblem":
      return <QuestionCard problem={problem} {...props} />;
    case "EssayProblem":
      return kind === "GUIDED" ? (
        <CorrectionCard problem={problem} {...props} />
      ) : (
        <EssayCard problem={problem} {...props} />
      );
  }
}
