import type { Domain } from "../core/records.ts";

type Mode = [key: string, name: string, statesAnswer: boolean, description: string];

const MODES: Record<Domain, Mode[]> = {
  chess: [
    ["error_remediation", "Error remediation", true, "Says what is wrong with the move and names the better one."],
    ["comparative", "Comparative", true, "Weighs the move that was played against a stronger one."],
    [
      "strategic",
      "Strategic",
      false,
      "Describes the plan that the position calls for, and leaves the move to the student.",
    ],
    ["socratic", "Socratic", false, "Asks questions whose answers lead to the move."],
  ],
  l2: [
    ["point", "Point", false, "Marks the error and names its type."],
    ["rule", "Rule", false, "Marks the error and gives the rule that it breaks."],
  ],
  math: [
    ["error_remediation", "Error remediation", true, "Says where the answer went wrong and gives the right one."],
    ["socratic", "Socratic", false, "Asks questions whose answers lead to the solution."],
    ["conceptual", "Conceptual", false, "Explains the principle behind the student's errors."],
  ],
};

export const BUILT_IN_MODES = Object.entries(MODES).flatMap(([domain, modes]) =>
  modes.map(([key, name, statesAnswer, description]) => ({
    domain: domain as Domain,
    key,
    name,
    statesAnswer,
    description,
  })),
);
