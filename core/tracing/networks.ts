/** The five models. Each gives the logit of a right answer for every asked step. docs/tracing-models.md explains them. */
import { softplus } from "../network/activations.ts";
import { add, input, multiply, subtract, sum, type Value } from "../network/value.ts";
import { attend, dense } from "./attention.ts";
import { type Blueprint, rowCount } from "./blueprint.ts";
import { countWidth, traitWidth } from "./recollection.ts";
import type { TracingModel } from "./settings.ts";
import { BATCH, type Side, type Weights } from "./weights.ts";

interface Network {
  logits: Value;
  maps?: Record<string, Value>;
  /** Added to each answer's loss. */
  penalty?: Value;
}

const EMBEDDING = { deviation: 0.1 };

const steps = (name: string, width: number, side: Side = "asked"): Value => input(name, [BATCH, side, width]);

function sakt(weights: Weights, blueprint: Blueprint, forgets: boolean): Network {
  const { width, window } = blueprint;
  const items = rowCount(blueprint, "item");
  const past = add(
    weights.table("itemAnswer", "past", [2 * items, width], EMBEDDING),
    weights.table("position", "past", [window, width], EMBEDDING),
  );
  const asked = weights.table("item", "asked", [items, width], EMBEDDING);
  const { state, maps } = attend(weights, blueprint, asked, past, forgets);
  return { logits: dense(weights, "output", state, 1, 0.1), maps };
}

function saktSkill(weights: Weights, blueprint: Blueprint): Network {
  const { width, usesTimes } = blueprint;
  const [items, skills] = [rowCount(blueprint, "item"), rowCount(blueprint, "skill")];
  const [counts, traits] = [steps("counts", countWidth(usesTimes)), steps("traits", traitWidth(usesTimes))];
  const asked = add(
    weights.table("item", "asked", [items, width], EMBEDDING),
    weights.table("skill", "asked", [skills, width], EMBEDDING),
    dense(weights, "countsIn", counts, width, 0.3),
    dense(weights, "traitsIn", traits, width, 0.3),
  );
  const past = add(
    weights.table("itemAnswer", "past", [2 * items, width], EMBEDDING),
    weights.table("skillAnswer", "past", [2 * skills, width], EMBEDDING),
    dense(weights, "outcomeIn", steps("outcome", 2, "past"), width, 0.3),
  );
  const { state, maps } = attend(weights, blueprint, asked, past, usesTimes);
  // It starts as the item's mean, and learns what to add.
  const logits = add(steps("ease", 1), dense(weights, "direct", traits, 1, 0), dense(weights, "output", state, 1, 0.1));
  return { logits, maps };
}

function logistic(weights: Weights, blueprint: Blueprint): Network {
  const [item, skill] = (["item", "skill"] as const).map((kind) =>
    weights.table(kind, "asked", [rowCount(blueprint, kind), 1], {}),
  );
  const logits = add(item, skill, dense(weights, "output", steps("counts", countWidth(blueprint.usesTimes)), 1, 0));
  // Over an item's answers this adds up to a standard normal prior on its weight.
  return { logits, penalty: multiply(steps("priorShare", 1), multiply(item, item)) };
}

export const NETWORKS: Record<TracingModel, (weights: Weights, blueprint: Blueprint) => Network> = {
  "sakt-skill": saktSkill,
  "sakt-mi": (weights, blueprint) => sakt(weights, blueprint, true),
  sakt: (weights, blueprint) => sakt(weights, blueprint, false),
  logistic,
  "item-mean": () => ({ logits: steps("ease", 1) }),
};

/** Cross-entropy. `weight` is each step's share of the batch, and 0 where a row is padded. */
export function lossOf({ logits, penalty }: Network): Value {
  const each = subtract(softplus(logits), multiply(logits, steps("correct", 1)));
  return sum(multiply(penalty ? add(each, penalty) : each, steps("weight", 1)));
}
