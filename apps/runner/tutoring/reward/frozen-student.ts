/** A trained simulator, as the student whom a tutor's guidance is tried on. */
import type { ChessRecord } from "../../../../core/domains/chess/problem.ts";
import { chessRules } from "../../../../core/domains/chess/rules.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import type { Rollout } from "../../../../core/tutoring/episode.ts";
import type { JobContext } from "../../job-context.ts";
import { readJsonLines } from "../../json-lines.ts";

/** All that a simulator needs of a job, so that one can be served outside any. */
export type ReadingContext = Pick<JobContext, "read" | "log">;

interface Wanted {
  moves: boolean;
  states: boolean;
}

/** In the order of the rollouts. What was not wanted may be empty. */
interface Responses {
  /** Null where the answer is illegal or unreadable. */
  moves: (string | null)[];
  /** The simulator's hidden state for the tutor's turn. */
  states: Float32Array[];
}

export interface FrozenStudent {
  respond(rollouts: Rollout[], wanted: Wanted): Promise<Responses>;
  close(): Promise<void>;
}

/** A rollout in the shape that prompts are made from. No prompt shows the mode or the correction. */
export function recordOf({ episode: { id, problem, wrongMove }, guidance }: Rollout): ChessRecord {
  return {
    kind: "guided",
    id,
    problem,
    wrongAnswer: wrongMove,
    guidance,
    mode: "",
    statesAnswer: false,
    correction: "",
  };
}

export async function profileOf({ student }: FrozenSimulator, context: ReadingContext): Promise<string> {
  return chessRules.profile(student ? await readJsonLines<ChessRecord>(context, student.train) : []);
}
