import { readMove } from "../../../../core/domains/chess/answers.ts";
import { chessRules } from "../../../../core/domains/chess/rules.ts";
import { studentPrompt } from "../../../../core/endpoints/role-play.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import type { Rollout } from "../../../../core/tutoring/episode.ts";
import { Model } from "../../endpoints/model.ts";
import type { JobContext } from "../../job-context.ts";
import { profileOf, recordOf } from "./frozen-student.ts";

/** A revised move for each rollout: null if it is illegal or unreadable, and undefined if no answer came. */
export type Revise = (rollouts: Rollout[]) => Promise<(string | null | undefined)[]>;

/** The job's endpoint, told what `simulator` is told of the student. */
export async function openPromptedStudent(simulator: FrozenSimulator, context: JobContext): Promise<Revise> {
  const profile = await profileOf(simulator, context);
  const model = await Model.open(context);
  return async (rollouts) => {
    const prompts = rollouts.map((rollout) => {
      // Of the two kinds of simulator, only the compact one is given the rating.
      const rating = simulator.kind === "compact" ? rollout.episode.problem.rating : null;
      const shown = rating === null ? profile : `${profile}\n  Rating in this game: ${rating}`;
      return studentPrompt(chessRules, recordOf(rollout), shown, {});
    });
    const replies = await model.askAll(prompts, async () => {});
    return replies.map((reply, index) => {
      const { problem, wrongMove } = rollouts[index].episode;
      return "text" in reply ? readMove(reply.text, problem.fen, wrongMove) : undefined;
    });
  };
}
