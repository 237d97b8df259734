/** The pool as stage 1 needs it: all of it as an answer book, and a sample of it as questions. */
import { AnswerBook, learnerOf } from "../../../../core/domains/math/model/answer-book.ts";
import { Evidence } from "../../../../core/domains/math/model/evidence.ts";
import { NO_HISTORY, type Question, questionOf } from "../../../../core/domains/math/model/questions.ts";
import type { MathRecord } from "../../../../core/domains/math/problem.ts";
import type { MathRecipe } from "../../../../core/domains/math/recipe.ts";
import { InputError } from "../../../../core/input-error.ts";
import type { TrainPooledInput } from "../../../../core/jobs/training.ts";
import type { ByKind } from "../../../../core/network/mixture.ts";
import { Random } from "../../../../core/random.ts";
import type { JobContext } from "../../job-context.ts";
import { streamJsonLines } from "../../json-lines.ts";

/** Every so many questions of a kind are kept out of training for the validation curves. */
const VALIDATION_INTERVAL = 40;
/** How often the learner's other answers are hidden, so that the pooled system meets nothing new. */
const HIDDEN_HISTORY_SHARE = 0.05;
/** Guidance is quickly learnt, so fewer guided records are kept. */
const GUIDED_PER_SINGLE = 0.1;
const RECORDS_PER_REPORT = 1000;

interface Sampled {
  record: MathRecord;
  learner: string | undefined;
}

/** An even sample of a stream of unknown length. */
class Reservoir {
  readonly kept: Sampled[] = [];
  private seen = 0;

  constructor(
    private readonly size: number,
    private readonly random: Random,
  ) {}

  offer(sampled: Sampled): void {
    const place = this.seen++ < this.size ? this.kept.length : this.random.below(this.seen);
    if (place < this.size) this.kept[place] = sampled;
  }
}

export const isLearnable = ({ target }: Question): boolean => target >= 0;

export async function readPool(
  { pool, recipe, seed }: TrainPooledInput<MathRecipe>,
  context: JobContext,
): Promise<{ book: AnswerBook; training: ByKind<Question>; validation: ByKind<Question> }> {
  const random = new Random(seed, "pooled records");
  const book = new AnswerBook();
  const samples = {
    single: new Reservoir(recipe.pooledMaxRecords, random),
    guided: new Reservoir(Math.ceil(recipe.pooledMaxRecords * GUIDED_PER_SINGLE), random),
  };
  for await (const records of streamJsonLines<MathRecord>(context, pool)) {
    for (const record of records) {
      samples[record.kind].offer({ record, learner: record.kind === "single" ? book.add(record) : learnerOf(record) });
    }
    await context.progress(0, "Reading the pool");
  }

  const evidence = new Evidence(book);
  const training: ByKind<Question> = { single: [], guided: [] };
  const validation: ByKind<Question> = { single: [], guided: [] };
  const all = [...samples.single.kept, ...samples.guided.kept];
  for (const [index, { record, learner = "" }] of all.entries()) {
    const own = book.learners.get(learner);
    const isHeldOut = (index + 1) % VALIDATION_INTERVAL === 0;
    const isHidden = !isHeldOut && random.next() < HIDDEN_HISTORY_SHARE;
    const question = questionOf(evidence, record, { shown: isHidden || !own ? NO_HISTORY : own, own });
    if (isLearnable(question)) (isHeldOut ? validation : training)[record.kind].push(question);
    if (index % RECORDS_PER_REPORT === 0) await context.progress(index / all.length, "Weighing the pool's answers");
  }
  if (training.single.length + training.guided.length === 0)
    throw new InputError("The pool has no records to train on");
  return { book, training, validation };
}
