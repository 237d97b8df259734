import { toUci } from "../../../core/chess/move.ts";
import { answeringBatch } from "../../../core/domains/chess/model/batch.ts";
import type { PooledSimulator } from "../../../core/domains/chess/model/files.ts";
import { moveScorer } from "../../../core/domains/chess/model/network.ts";
import { impersonal } from "../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../core/domains/chess/model/situation.ts";
import { batchInputs } from "../../../core/network/model.ts";
import type { NamedFloats } from "../../../core/network/tensor.ts";
import { Session } from "../engine/session.ts";

/** Small, because every position is padded to the batch's longest list of moves. */
const BATCH_SIZE = 32;

/** The highest-scoring legal move for each question, in UCI. `afterBatch` is told how many are done. */
export async function answerQuestions(
  pooled: PooledSimulator,
  adapter: NamedFloats | undefined,
  questions: Question[],
  afterBatch: (answered: number) => Promise<void>,
): Promise<string[]> {
  const model = moveScorer(pooled.weights, adapter);
  const shown = pooled.variant === "naive" ? questions.map(impersonal) : questions;
  const session = await Session.open({ scores: model.scores });
  const answers: string[] = [];
  try {
    while (answers.length < shown.length) {
      const { batch, legal } = answeringBatch(shown.slice(answers.length, answers.length + BATCH_SIZE), pooled.book);
      const { scores } = await session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
      for (const [row, moves] of legal.entries()) {
        const own = scores.data.subarray(row * scores.shape[1], row * scores.shape[1] + moves.length);
        answers.push(toUci(moves[own.indexOf(Math.max(...own))]));
      }
      await afterBatch(answers.length);
    }
  } finally {
    await session.close();
  }
  return answers;
}
