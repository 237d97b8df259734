import { Choice } from "../../../core/network/choice.ts";
import { type Batch, batchInputs, type Model } from "../../../core/network/model.ts";
import { Session } from "../../../runtime/session.ts";

interface Choosing<Question> {
  batchSize: number;
  /** `candidates` lists what each question's scores are for. */
  batchOf(questions: Question[]): { batch: Batch; candidates: string[][] };
  /** Is told how many are done. */
  afterBatch(answered: number): Promise<void>;
}

export async function choose<Question>(
  model: Model,
  questions: Question[],
  { batchSize, batchOf, afterBatch }: Choosing<Question>,
): Promise<Choice[]> {
  const session = await Session.open({ scores: model.scores });
  const chosen: Choice[] = [];
  try {
    while (chosen.length < questions.length) {
      const { batch, candidates } = batchOf(questions.slice(chosen.length, chosen.length + batchSize));
      const { scores } = await session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
      for (const [row, offered] of candidates.entries()) chosen.push(Choice.inRow(offered, scores, row));
      await afterBatch(chosen.length);
    }
  } finally {
    await session.close();
  }
  return chosen;
}
