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
import { batchInputs } from "../../../../core/network/model.ts";
import type { NamedFloats } from "../../../../core/network/tensor.ts";
import type { Prediction } from "../../../../core/records.ts";
import { Session } from "../../engine/session.ts";
import type { Simulate } from "../../evaluation/simulate.ts";
import type { JobContext } from "../../job-context.ts";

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

interface Asked {
  prediction: Prediction;
  field: Exclude<keyof Prediction, "recordId">;
  question: Question;
}

export async function openCompact(weights: FileRef, context: JobContext): Promise<Simulate<ChessProblem>> {
  const pooled = decodePooled(await buffer(context.read(weights)));
  return async ({ student, records, shuffledGuidance, progress }) => {
    const adapter = student.adapter && decodeAdapter(await buffer(context.read(student.adapter)));
    const asked: Asked[] = [];
    const predictions = records.map((record) => {
      const prediction: Prediction = { recordId: record.id, answer: "" };
      const question = questionOf(record, adapter?.history ?? NO_HISTORY);
      const other = shuffledGuidance.get(record.id);
      asked.push({ prediction, field: "answer", question });
      if (question.mistake) asked.push({ prediction, field: "withoutGuidance", question: withGuidance(question, "") });
      if (other !== undefined)
        asked.push({ prediction, field: "withShuffledGuidance", question: withGuidance(question, other) });
      return prediction;
    });
    const questions = asked.map(({ question }) => question);
    const answers = await answerQuestions(pooled, adapter?.factors, questions, (answered) =>
      progress(answered / asked.length),
    );
    for (const [at, { prediction, field }] of asked.entries()) prediction[field] = answers[at];
    return predictions;
  };
}
