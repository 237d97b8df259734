/** Drafts a dataset from another, with the guidance of its guided records written anew by a model. */

import { withoutThinking } from "../../../core/chat.ts";
import { groupBy, listed } from "../../../core/collections.ts";
import type { DomainRules } from "../../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import { GAPS } from "../../../core/endpoints/account.ts";
import { guidancePrompt, modeFor, type RewrittenSource } from "../../../core/endpoints/rewriting.ts";
import { InputError } from "../../../core/input-error.ts";
import { Random } from "../../../core/random.ts";
import type { Domain, GuidedRecord, LearnerRecord } from "../../../core/records.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { DatasetDraft, Records } from "../datasets/draft.ts";
import type { JobContext } from "../job-context.ts";
import { streamJsonLines } from "../json-lines.ts";
import { Model } from "./model.ts";

type Split = RewrittenSource["pool"];
type Written = Pick<GuidedRecord<unknown>, "mode" | "guidance" | "statesAnswer">;

/** Goes by a record's place in its file, since ids repeat within the pool. */
async function* numbered(context: JobContext, split: Split): AsyncGenerator<[number, LearnerRecord<unknown>]> {
  let place = 0;
  for await (const batch of streamJsonLines<LearnerRecord<unknown>>(context, split.file)) {
    for (const record of batch) yield [place++, record];
  }
}

class Rewriter {
  /** The reason for each record that got no guidance. */
  readonly dropped: string[] = [];
  written = 0;
  /** Of those written, how many state the answer although their mode says not to. */
  givenAway = 0;
  private done = 0;

  constructor(
    private readonly source: RewrittenSource,
    private readonly rules: DomainRules<unknown>,
    private readonly model: Model,
    private readonly context: JobContext,
    private readonly random: Random,
    private readonly total: number,
  ) {}

  /** Asks now, and keeps only the guidance. The records are read again when the dataset is written. */
  async rewrite(split: Split, most = split.guided): Promise<Records<unknown>> {
    const chosen = await this.choose(split, most);
    const tasks = chosen.flatMap(([place, record], index) => {
      const mode = modeFor(this.source, record, this.done + index);
      if (!mode) this.dropped.push("the lab has no guidance mode with the record's key");
      return mode ? [{ place, record, mode }] : [];
    });
    const replies = await this.model.askAll(
      tasks.map(({ record, mode }) => guidancePrompt(this.rules, record, mode)),
      (fraction) => this.context.progress((this.done + fraction * chosen.length) / this.total, "Writing guidance"),
    );
    this.done += chosen.length;

    const byPlace = new Map<number, Written>();
    for (const [index, { place, record, mode }] of tasks.entries()) {
      const reply = replies[index];
      if ("gap" in reply) {
        this.dropped.push(GAPS[reply.gap]);
        continue;
      }
      const guidance = withoutThinking(reply.text);
      const statesAnswer = this.rules.statesAnswer(record, guidance);
      if (statesAnswer && !mode.statesAnswer) this.givenAway++;
      byPlace.set(place, { mode: mode.key, guidance, statesAnswer });
    }
    this.written += byPlace.size;
    return this.merged(split, byPlace);
  }

  /** A random `most` of the guided records, in one pass. Every n-th would fall in step with the turn of modes. */
  private async choose(split: Split, most: number): Promise<[number, GuidedRecord<unknown>][]> {
    const chosen: [number, GuidedRecord<unknown>][] = [];
    let unseen = split.guided;
    for await (const [place, record] of numbered(this.context, split)) {
      if (record.kind === "guided" && this.random.below(unseen--) < most - chosen.length) chosen.push([place, record]);
    }
    return chosen;
  }

  private async *merged(split: Split, byPlace: Map<number, Written>): AsyncGenerator<LearnerRecord<unknown>> {
    for await (const [place, record] of numbered(this.context, split)) {
      if (record.kind === "single") yield record;
      else if (byPlace.has(place)) yield { ...record, ...byPlace.get(place), tutorTurn: undefined };
    }
  }
}

export async function draftRewritten(
  source: RewrittenSource,
  domain: Domain,
  seed: number,
  context: JobContext,
): Promise<DatasetDraft<unknown>> {
  const model = await Model.open(context);
  const own = source.students.flatMap(({ train, test }) => [train, test]);
  const fromPool = Math.min(source.pool.guided, source.poolRecords);
  const total = fromPool + sum(own.map(({ guided }) => guided));
  const rewriter = new Rewriter(
    source,
    DOMAIN_RULES[domain],
    model,
    context,
    new Random(seed, "rewritten guidance"),
    total,
  );

  const students: DatasetDraft<unknown>["students"] = [];
  for (const { train, test, ...student } of source.students) {
    students.push({ ...student, train: await rewriter.rewrite(train), test: await rewriter.rewrite(test) });
  }
  const pool = await rewriter.rewrite(source.pool, fromPool);
  const { written, givenAway, dropped } = rewriter;
  if (written === 0) throw new InputError(`No guidance was written: ${listed([...new Set(dropped)])}.`);

  const notes = [
    `The guidance is model-written, by ${model.endpoint.model}, for ${written} records. Nobody has checked it.`,
    givenAway > 0 && `In ${givenAway} of them it states the answer, against its mode. They count as stating it.`,
    fromPool < source.pool.guided && `The pool keeps ${fromPool} of its ${source.pool.guided} guided records.`,
    ...[...groupBy(dropped, String)].map(([why, { length }]) => `Guided records left out because ${why}: ${length}.`),
    ...source.report.notes.map((note) => `Of the original dataset: ${note}`),
  ].filter((note) => note !== false);
  const size = written + sum([source.pool, ...own].map(({ singleTurn }) => singleTurn));
  return { report: { ...source.report, notes }, pool, students, size };
}
