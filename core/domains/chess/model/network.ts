/** The compact simulator's network: it gives each candidate move a score, and a softmax makes those a choice. */
import { softmax } from "../../../network/activations.ts";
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
import type { ChessRecipe } from "../recipe.ts";
import { WORD_BUCKETS } from "./guidance-reader.ts";
import { MOVE_LAYOUT } from "./move-features.ts";
import { GUIDED_FACT, POSITION_LAYOUT } from "./position-features.ts";
import { LOG_UNIT, PRIOR_FACTS } from "./prior-features.ts";

/** The matrices to which a student's adapter adds a low-rank change. */
const ADAPTED = ["moveFactsIn", "hidden"];
/** What the network's own scores and a prior's log-probabilities count for, before it has learned better. */
const [OWN_TRUST, PRIOR_TRUST] = [0.5, 0.6];

export type Weights = Pick<Model, "matrices" | "tables">;

/** Tables start at zero, so that a category or a word never met in training counts for nothing. */
export function initialWeights(sizes: Pick<ChessRecipe, "embeddingWidth" | "hiddenWidth">, random: Random): Weights {
  const { embeddingWidth: embedding, hiddenWidth: hidden } = sizes;
  const matrices = {
    positionFactsIn: randomMatrix(POSITION_LAYOUT.numbers, hidden, 1, random),
    contextIn: randomMatrix(hidden, hidden, 0.3, random),
    contextGate: randomMatrix(hidden, hidden, 0.3, random),
    moveFactsIn: randomMatrix(MOVE_LAYOUT.numbers, hidden, 1.5, random),
    moveIn: randomMatrix(embedding, hidden, 1, random),
    wordsIn: randomMatrix(embedding, hidden, 0.3, random),
    wordsToFacts: randomMatrix(embedding, MOVE_LAYOUT.numbers, 0.3, random),
    hidden: randomMatrix(hidden, hidden, 1, random),
    firstOut: randomMatrix(hidden, 1, 1, random),
    secondOut: randomMatrix(hidden, 1, 1, random),
  };
  const tables = {
    positionTable: zeros([POSITION_LAYOUT.categories, hidden]),
    moveTable: zeros([MOVE_LAYOUT.categories, embedding]),
    wordTable: zeros([WORD_BUCKETS, embedding]),
  };
  return { matrices, tables };
}

/** Adds the matrices by which a trained network takes a prior in. */
export function withPriorWeights({ matrices, tables }: Weights): Weights {
  const [facts, hidden] = matrices.positionFactsIn.shape;
  const added = {
    priorIn: zeros([PRIOR_FACTS, hidden]),
    ownTrust: zeros([facts, 1]),
    priorTrust: zeros([facts, PRIOR_FACTS]),
  };
  // A position's first fact is always 1, and a prior's is its log-probability.
  added.ownTrust.data[0] = OWN_TRUST;
  added.priorTrust.data[0] = PRIOR_TRUST * LOG_UNIT;
  // Guidance overrules a prior, which has not heard it.
  added.ownTrust.data[GUIDED_FACT] = 1 - OWN_TRUST;
  added.priorTrust.data[GUIDED_FACT * PRIOR_FACTS] = (-PRIOR_TRUST * LOG_UNIT) / 2;
  return { matrices: { ...matrices, ...added }, tables };
}

export function initialAdapter({ matrices }: Weights, rank: number, random: Random): NamedFloats {
  return lowRankFactors(matrices, ADAPTED, rank, random);
}

export interface MoveScorer extends Model {
  /** A row for each position. The candidates' layers are averaged by the network's own choice among them. */
  layers: Record<string, Value>;
}

export function moveScorer(weights: Weights, adapter: NamedFloats = {}): MoveScorer {
  const matrices = { ...weights.matrices, ...adapter };
  const variables = mapValues(matrices, ({ shape }, name) => input(name, shape));
  const layer = layersOf(variables);
  const perPosition = (name: string, width: number): Value => input(name, ["positions", 1, width]);
  const perMove = (name: string, width: number): Value => input(name, ["positions", "candidates", width]);

  const { tables } = weights;
  const positionSum = perPosition("positionTable", tables.positionTable.shape[1]);
  const wordSum = perPosition("wordTable", tables.wordTable.shape[1]);
  const moveSum = perMove("moveTable", tables.moveTable.shape[1]);
  const positionFacts = perPosition("positionFacts", POSITION_LAYOUT.numbers);
  const moveFacts = perMove("moveFacts", MOVE_LAYOUT.numbers);
  const priorFacts = "priorIn" in matrices ? perMove("priorFacts", PRIOR_FACTS) : undefined;

  const context = relu(add(layer(positionFacts, "positionFactsIn"), positionSum, layer(wordSum, "wordsIn")));
  const seen = add(layer(moveFacts, "moveFactsIn"), layer(moveSum, "moveIn"), layer(context, "contextIn"));
  const first = relu(priorFacts ? add(seen, layer(priorFacts, "priorIn")) : seen);
  const second = relu(layer(first, "hidden"));
  // The position and the words each say what to look for in a move.
  const wantedByContext = add(layer(context, "contextGate"), transpose(variables.firstOut));
  const wantedByWords = layer(wordSum, "wordsToFacts");
  const own = add(
    layer(second, "secondOut"),
    matMul(first, transpose(wantedByContext)),
    matMul(moveFacts, transpose(wantedByWords)),
  );
  const trusted = priorFacts
    ? add(
        multiply(own, layer(positionFacts, "ownTrust")),
        matMul(priorFacts, transpose(layer(positionFacts, "priorTrust"))),
      )
    : own;
  const scores = add(trusted, perMove("mask", 1));
  const loss = negate(sum(multiply(logSoftmax(scores, 1), perMove("target", 1))));
  const choice = softmax(transpose(scores));
  return {
    matrices,
    tables,
    layers: {
      words: wordSum,
      context,
      chosenFirst: matMul(choice, first),
      confidence: matMul(choice, transpose(choice)),
    },
    variables: { ...variables, positionTable: positionSum, wordTable: wordSum, moveTable: moveSum },
    scores,
    loss,
  };
}
