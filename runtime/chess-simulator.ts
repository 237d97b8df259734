/** A trained compact chess simulator at work: in validation, evaluation, a tutor's reward and the playground. */
import { toUci } from "../core/chess/move.ts";
import { answeringBatch } from "../core/domains/chess/model/batch.ts";
import { NO_HISTORY } from "../core/domains/chess/model/book.ts";
import type { PooledSimulator, StudentAdapter } from "../core/domains/chess/model/files.ts";
import { type MoveScorer, moveScorer } from "../core/domains/chess/model/network.ts";
import { impersonal } from "../core/domains/chess/model/questions.ts";
import { readerState } from "../core/domains/chess/model/reader-state.ts";
import type { Question } from "../core/domains/chess/model/situation.ts";
import { merged } from "../core/network/adapter.ts";
import { Choice } from "../core/network/choice.ts";
import { batchInputs } from "../core/network/model.ts";
import { joinFloats, rowOf } from "../core/tutoring/gates/rows.ts";
import { Priors, type Progress } from "./priors.ts";
import { Session } from "./session.ts";

/** Small, because every position is padded to the batch's longest list of moves. */
const BATCH_SIZE = 32;
/** The priors' part of the time, where there are any. */
const PRIORS_SHARE = 0.7;

/** The history is the adapter's unless given. */
export type Asked = Pick<Question, "problem" | "mistake"> & Partial<Pick<Question, "history">>;

interface Listener {
  /** Is awaited after each batch. */
  progress?: Progress;
  /** Is given, in order, the hidden state in which each question leaves the simulator. */
  onState?(state: Float32Array): void;
}

/** Opened once, it answers as any student whose adapter it is handed. */
export class ChessSimulator {
  private constructor(
    private readonly pooled: PooledSimulator,
    private readonly model: MoveScorer,
    private readonly session: Session,
    private readonly priors: Priors,
  ) {}

  static async open(pooled: PooledSimulator): Promise<ChessSimulator> {
    const model = moveScorer(pooled.weights);
    const priors = await Priors.open(pooled.priors);
    return new ChessSimulator(pooled, model, await Session.open({ scores: model.scores, ...model.layers }), priors);
  }

  /** For each question, every legal move in UCI with its probability. */
  async answer(adapter: StudentAdapter | undefined, asked: Asked[], listener: Listener = {}): Promise<Choice[]> {
    const { pooled, model } = this;
    const { progress = async () => {}, onState } = listener;
    const share = pooled.priors.length > 0 ? PRIORS_SHARE : 0;
    const problems = asked.map(({ problem }) => problem);
    const advice = await this.priors.advise(problems, (fraction) => progress(fraction * share));
    const questions = asked.map(({ problem, mistake, history = adapter?.history ?? NO_HISTORY }): Question => {
      const question = { problem, mistake, history, prior: advice.get(problem) };
      return pooled.variant === "naive" ? impersonal(question) : question;
    });

    const matrices = merged(model.matrices, adapter?.factors ?? {});
    const layers = onState ? Object.keys(model.layers) : [];
    const choices: Choice[] = [];
    while (choices.length < questions.length) {
      const some = questions.slice(choices.length, choices.length + BATCH_SIZE);
      const { batch, legal, heard } = answeringBatch(some, pooled.book);
      const inputs = { ...matrices, ...batchInputs(model.tables, batch) };
      const outputs = await this.session.run(inputs, ["scores", ...layers]);
      for (const [row, moves] of legal.entries()) {
        const choice = Choice.inRow(moves.map(toUci), outputs.scores, row);
        choices.push(choice);
        if (!onState) continue;
        const reader = readerState(heard[row], moves[choice.answers.indexOf(choice.best)], model.tables.moveTable);
        onState(joinFloats([...layers.map((name) => rowOf(outputs[name], row)), reader]));
      }
      await progress(share + ((1 - share) * choices.length) / questions.length);
    }
    return choices;
  }

  async close(): Promise<void> {
    await Promise.all([this.session.close(), this.priors.close()]);
  }
}
