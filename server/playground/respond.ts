import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import type { EssayProblem } from "../../core/domains/l2/problem.ts";
import type { MathProblem } from "../../core/domains/math/problem.ts";
import type { Choice } from "../../core/network/choice.ts";
import type { LearnerRecord } from "../../core/records.ts";
import type { Dataset } from "../datasets/dataset.ts";
import type { Context } from "../graphql/context.ts";
import type { Simulator } from "../simulators/simulator.ts";
import type { Student } from "../students/student.ts";
import type { Reply } from "./playground.ts";

export type Playable = ChessProblem | EssayProblem | MathProblem;

/** Who is asked to answer as whom. */
export interface Casting {
  context: Context;
  dataset: Dataset;
  simulator: Simulator;
  student: Student;
}

/** It must not look at the record's target, which is a placeholder. */
export type Respond<Problem = never> = (record: LearnerRecord<Problem>) => Promise<Reply>;

/** One simulator cannot answer, which leaves the others unharmed. The message tells the user why. */
export class Unavailable extends Error {}

export function replyOf(choice: Choice): Reply {
  const alternatives = choice.ranked().map(({ move, probability }) => ({ answer: move, probability }));
  return { answer: choice.best, alternatives };
}
