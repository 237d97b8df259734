import { type Batch, batchInputs, type Model } from "../../../core/network/model.ts";
import type { Floats } from "../../../core/network/tensor.ts";
import { Session } from "../../../runtime/session.ts";

interface Choosing<Question, Candidate> {
  batchSize: number;
  /** `candidates` lists what each question's scores are for. */
  batchOf(questions: Question[]): { batch: Batch; candidates: ArrayLike<Candidate>[] };
  /** Is told how many are done. */
  afterBatch(answered: number): Promise<void>;
}

/** The highest-scoring of one question's candidates. */
export function bestOf<Candidate>(scores: Floats, row: number, offered: ArrayLike<Candidate>): Candidate {
  const own = scores.data.subarray(row * scores.shape[1], row * scores.shape[1] + offered.length);
  return offered[own.indexOf(Math.max(...own))];
}

/** Each question's highest-scoring candidate. */
export async function chooseBest<Question, Candidate>(
  model: Model,
  questions: Question[],
  { batchSize, batchOf, afterBatch }: Choosing<Question, Candidate>,
): Promise<Candidate[]> {
  const session = await Session.open({ scores: model.scores });
  const chosen: Candidate[] = [];
  try {
    while (chosen.length < questions.length) {
      const { batch, candidates } = batchOf(questions.slice(chosen.length, chosen.length + batchSize));
      const { scores } = await session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
      for (const [row, offered] of candidates.entries()) chosen.push(bestOf(scores, row, offered));
      await afterBatch(chosen.length);
    }
  } finally {
    await session.close();
  }
  return chosen;
}
