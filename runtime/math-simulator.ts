import type { History } from "../core/domains/math/model/answer-book.ts";
import { batchOf } from "../core/domains/math/model/batch.ts";
import { Evidence } from "../core/domains/math/model/evidence.ts";
import { decodePooled } from "../core/domains/math/model/files.ts";
import { optionScorer } from "../core/domains/math/model/network.ts";
import { NO_HISTORY, questionOf } from "../core/domains/math/model/questions.ts";
import type { MathRecord } from "../core/domains/math/problem.ts";
import { merged } from "../core/network/adapter.ts";
import { Choice } from "../core/network/choice.ts";
import { batchInputs, type Model } from "../core/network/model.ts";
import type { NamedFloats } from "../core/network/tensor.ts";
import { Session } from "./session.ts";

export interface MathAdapter {
  factors: NamedFloats;
  history: History;
}

/** Opened once, it answers one question at a time as any student whose adapter it is handed. */
export class MathSimulator {
  private constructor(
    private readonly model: Model,
    private readonly evidence: Evidence,
    private readonly session: Session,
  ) {}

  static async open(pooled: Uint8Array): Promise<MathSimulator> {
    const { weights, book } = decodePooled(pooled);
    const model = optionScorer(weights);
    return new MathSimulator(model, new Evidence(book), await Session.open({ scores: model.scores }));
  }

  /** Null with no options, no key and no answer in the pool, where there is nothing to say. */
  async answer(adapter: MathAdapter | undefined, record: MathRecord): Promise<Choice | null> {
    const { matrices, tables } = this.model;
    const question = questionOf(this.evidence, record, { shown: adapter?.history ?? NO_HISTORY, own: undefined });
    if (question.replies.length === 0) return null;
    const inputs = { ...merged(matrices, adapter?.factors ?? {}), ...batchInputs(tables, batchOf([question])) };
    return Choice.inRow(question.replies, (await this.session.run(inputs)).scores, 0);
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
