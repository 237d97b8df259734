import { buffer } from "node:stream/consumers";
import { toUci } from "../../../../core/chess/move.ts";
import { answeringBatch } from "../../../../core/domains/chess/model/batch.ts";
import { NO_HISTORY } from "../../../../core/domains/chess/model/book.ts";
import type { PooledSimulator } from "../../../../core/domains/chess/model/files.ts";
import { decodeAdapter, decodePooled } from "../../../../core/domains/chess/model/files.ts";
import { moveScorer } from "../../../../core/domains/chess/model/network.ts";
import { impersonal, questionOf, withGuidance } from "../../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../../core/domains/chess/model/situation.ts";
import type { ChessProblem } from "../../../../core/domains/chess/problem.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import type { NamedFloats } from "../../../../core/network/tensor.ts";
import { chooseBest } from "../../engine/choose.ts";
import { predictWithControls } from "../../evaluation/controls.ts";
import type { Simulate } from "../../evaluation/simulate.ts";
import type { JobContext } from "../../job-context.ts";

/** Small, because every position is padded to the batch's longest list of moves. */
export const BATCH_SIZE = 32;

/** The highest-scoring legal move for each question, in UCI. `afterBatch` is told how many are done. */
export async function answerQuestions(
  pooled: PooledSimulator,
  adapter: NamedFloats | undefined,
  questions: Question[],
  afterBatch: (answered: number) => Promise<void>,
): Promise<string[]> {
  const model = moveScorer(pooled.weights, adapter);
  const shown = pooled.variant === "naive" ? questions.map(impersonal) : questions;
  const moves = await chooseBest(model, shown, {
    batchSize: BATCH_SIZE,
    batchOf(some) {
      const { batch, legal } = answeringBatch(some, pooled.book);
      return { batch, candidates: legal };
    },
    afterBatch,
  });
  return moves.map(toUci);
}

export async function openCompact(weights: FileRef, context: JobContext): Promise<Simulate<ChessProblem>> {
  const pooled = decodePooled(await buffer(context.read(weights)));
  return async (examination) => {
    const { student, progress } = examination;
    const adapter = student.adapter && decodeAdapter(await buffer(context.read(student.adapter)));
    const history = adapter?.history ?? NO_HISTORY;
    return predictWithControls(examination, (asked) => {
      const questions = asked.map(({ record, guidance }) => withGuidance(questionOf(record, history), guidance));
      return answerQuestions(pooled, adapter?.factors, questions, (answered) => progress(answered / asked.length));
    });
  };
}
