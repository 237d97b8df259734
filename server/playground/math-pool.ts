/** What the playground needs of a math dataset's pool: its questions, and the baselines that are fitted to it. */
import { baselines } from "../../core/domains/math/baselines.ts";
import type { MathProblem, MathRecord } from "../../core/domains/math/problem.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { FileCache } from "../files/file-cache.ts";
import type { FileStore } from "../files/file-store.ts";
import { streamJsonLines } from "../files/json-lines.ts";
import { Refusal } from "../graphql/errors.ts";

interface MathPool {
  /** By item. */
  questions: Map<string, MathProblem>;
  /** By the baseline's name. */
  answerers: Map<string, (record: MathRecord, train: MathRecord[]) => string>;
}

const pools = new FileCache<MathPool>({ max: 4, maxSize: 256 << 20 });

async function readPool(files: FileStore, file: FileRef): Promise<MathPool> {
  const questions = new Map<string, MathProblem>();
  // Equal answers share one record, so that a pool of millions takes a pointer for each.
  const distinct = new Map<string, MathRecord>();
  const records: MathRecord[] = [];
  for await (const batch of streamJsonLines<MathRecord>(files, file)) {
    for (const record of batch) {
      if (record.kind !== "single") continue;
      const { item, options } = record.problem;
      const problem = questions.get(item) ?? { ...record.problem, learner: undefined };
      questions.set(item, problem);
      const key = JSON.stringify([item, record.answer, options]);
      const shared = distinct.get(key) ?? {
        kind: "single",
        id: "",
        answer: record.answer,
        problem: { ...problem, options },
      };
      distinct.set(key, shared);
      records.push(shared);
    }
  }
  const answerers = new Map(Object.entries(baselines).map(([name, baseline]) => [name, baseline.prepare(records)]));
  return { questions, answerers };
}

export function mathPoolOf(files: FileStore, { domain, pool }: Dataset): Promise<MathPool> {
  if (domain !== "math" || !pool)
    throw new Refusal("BAD_USER_INPUT", "This is not an imported dataset of math records.");
  return pools.get(pool.file, () => readPool(files, pool.file));
}
