/** The compact simulator's network: it gives each option a score, and a softmax makes those a choice. */
import { layersOf, lowRankFactors } from "../../../network/adapter.ts";
import type { Model } from "../../../network/model.ts";
import { mapValues, type NamedFloats, randomMatrix, zeros } from "../../../network/tensor.ts";
import {
  add,
  input,
  logSoftmax,
  matMul,
  multiply,
  negate,
  relu,
  sum,
  transpose,
  type Value,
} from "../../../network/value.ts";
import type { Random } from "../../../random.ts";
import type { MathRecipe } from "../recipe.ts";
import { FACTS } from "./facts.ts";
import { RETRY_FACTS, WORD_BUCKETS } from "./questions.ts";

export type Weights = Pick<Model, "matrices" | "tables">;

/** Tables start at zero, so that a word never met in training counts for nothing. */
export function initialWeights(sizes: Pick<MathRecipe, "embeddingWidth" | "hiddenWidth">, random: Random): Weights {
  const { embeddingWidth: embedding, hiddenWidth: hidden } = sizes;
  const matrices = {
    factsIn: randomMatrix(FACTS, hidden, 1, random),
    factsOut: zeros([FACTS, 1]),
    retryIn: randomMatrix(RETRY_FACTS, hidden, 1, random),
    mentionsIn: randomMatrix(embedding, hidden, 1, random),
    wordsToFacts: randomMatrix(embedding, RETRY_FACTS, 1, random),
    hiddenOut: randomMatrix(hidden, 1, 0.3, random),
  };
  const tables = { wordTable: zeros([WORD_BUCKETS, embedding]), mentionTable: zeros([WORD_BUCKETS, embedding]) };
  return { matrices, tables };
}

export function initialAdapter({ matrices }: Weights, rank: number, random: Random): NamedFloats {
  return lowRankFactors(matrices, ["factsIn", "retryIn"], rank, random);
}

export function optionScorer({ matrices: pooled, tables }: Weights, adapter: NamedFloats = {}): Model {
  const matrices = { ...pooled, ...adapter };
  const variables = mapValues(matrices, ({ shape }, name) => input(name, shape));
  const layer = layersOf(variables);
  const perOption = (name: string, width: number): Value => input(name, ["questions", "options", width]);

  const words = input("wordTable", ["questions", 1, tables.wordTable.shape[1]]);
  const mentions = perOption("mentionTable", tables.mentionTable.shape[1]);
  const facts = perOption("facts", FACTS);
  const retryFacts = perOption("retryFacts", RETRY_FACTS);

  const hidden = relu(add(layer(facts, "factsIn"), layer(retryFacts, "retryIn"), layer(mentions, "mentionsIn")));
  // Words such as "larger" say what to look for in an option that they do not name.
  const wanted = matMul(retryFacts, transpose(layer(words, "wordsToFacts")));
  const scores = add(layer(hidden, "hiddenOut"), layer(facts, "factsOut"), wanted, perOption("mask", 1));
  const loss = negate(sum(multiply(logSoftmax(scores, 1), perOption("target", 1))));
  return { matrices, tables, variables: { ...variables, wordTable: words, mentionTable: mentions }, scores, loss };
}
