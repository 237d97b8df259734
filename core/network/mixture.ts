import type { Random } from "../random.ts";

export interface ByKind<Single, Guided = Single> {
  single: Single[];
  guided: Guided[];
}

interface Mixture<Item> {
  /** How many records make one pass: every single-turn record once, and guided ones to make up their share. */
  epoch: number;
  next(): Item;
}

/** In shuffled passes. */
export function* endlessly<Item>(items: Item[], random: Random): Generator<Item, never> {
  const order = Uint32Array.from(items.keys());
  while (true) for (const index of random.shuffle(order)) yield items[index];
}

/** Draws records in shuffled passes. Where one kind is missing, all are of the other. */
export function mixture<Single, Guided>(
  { single, guided }: ByKind<Single, Guided>,
  guidedShare: number,
  random: Random,
): Mixture<Single | Guided> {
  const share = guided.length === 0 ? 0 : single.length === 0 ? 1 : guidedShare;
  const [singleTurns, guidedTurns] = [endlessly(single, random), endlessly(guided, random)];
  return {
    epoch: share === 1 ? guided.length : single.length / (1 - share),
    next: () => (random.next() < share ? guidedTurns : singleTurns).next().value,
  };
}
