import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import { type Counts, ExampleSampler, historiesIn, mixOf } from "../../../core/language-models/examples.ts";
import { type ModelRecipe, type StageName, stageOf } from "../../../core/language-models/recipe.ts";
import { Random } from "../../../core/random.ts";
import type { Domain, LearnerRecord } from "../../../core/records.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, streamJsonLines } from "../json-lines.ts";

type AnyRecord = LearnerRecord<unknown>;

export interface Sample {
  domain: Domain;
  recipe: ModelRecipe;
  seed: number;
  stage: StageName;
  /** The pool, or a student's training records. */
  file: FileRef;
  /** That student's place in the dataset's order. */
  place: number;
}

/** Writes a sample of the records to `path` as chats that end with the answer, and says how many of each kind there are. */
export async function writeExamples(
  { domain, recipe, seed, stage, file, place }: Sample,
  path: string,
  context: JobContext,
): Promise<Record<"available" | "drawn", Counts>> {
  const rules = DOMAIN_RULES[domain];
  const available = { single: 0, guided: 0 };
  for await (const records of streamJsonLines<AnyRecord>(context, file)) {
    for (const { kind } of records) available[kind]++;
  }
  const drawn = mixOf(available, stageOf(recipe, stage).records, recipe.guidedShare);
  const sampler = new ExampleSampler(rules, available, drawn, new Random(seed, `${stage} ${place}`));
  const histories =
    stage === "pooled"
      ? historiesIn(rules, streamJsonLines(context, file))
      : [await readJsonLines<AnyRecord>(context, file)];
  await pipeline(async function* () {
    for await (const history of histories) {
      for (const { messages, answer } of sampler.draw(history)) {
        yield `${JSON.stringify({ messages: [...messages, { role: "assistant", content: answer }] })}
`;
      }
    }
  }, createWriteStream(path));
  return { available, drawn };
}
