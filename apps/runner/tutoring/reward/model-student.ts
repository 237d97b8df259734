import { readMove } from "../../../../core/domains/chess/answers.ts";
import { chessRules } from "../../../../core/domains/chess/rules.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import { questionFor } from "../../../../core/language-models/questions.ts";
import { openTorch } from "../../language-model/torch-answerer.ts";
import { type FrozenStudent, profileOf, type ReadingContext, recordOf } from "./frozen-student.ts";

/** One pass over the prompt gives the state and starts the answer. */
export async function openModelStudent(
  simulator: Extract<FrozenSimulator, { kind: "language-model" }>,
  context: ReadingContext,
): Promise<FrozenStudent> {
  const profile = await profileOf(simulator, context);
  const adapter = simulator.student?.adapter ?? simulator.pooled;
  const answerer = await openTorch(simulator.baseModel, context);
  const ignoreProgress = async (): Promise<void> => {};

  return {
    async respond(rollouts, wanted) {
      const questions = rollouts.map((rollout) => ({
        ...questionFor(chessRules, recordOf(rollout), profile),
        ...(!wanted.moves && { maxTokens: 1 }),
      }));
      const { texts, states } = wanted.states
        ? await answerer.answerWithStates(adapter, questions, ignoreProgress)
        : { texts: await answerer.answer(adapter, questions, ignoreProgress), states: [] };
      return {
        moves: rollouts.map(({ episode }, index) => readMove(texts[index], episode.problem.fen, episode.wrongMove)),
        states: states.map((state) => Float32Array.from(state)),
      };
    },
    close: () => answerer.close(),
  };
}
