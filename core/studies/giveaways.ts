/** Finds text that would tell an annotator which condition wrote a response. */
import type { Giveaway, GuidanceItem, ItemsByCondition, ShownText } from "./giveaway.ts";
import { findHabits, findOddLengths } from "./giveaway-habits.ts";
import { findInResponses, findInShownText } from "./giveaway-words.ts";

export type { Giveaway };

/** One finding for each cause and condition, the plainest first. */
export function findGiveaways(items: GuidanceItem[], shownTexts: ShownText[]): Giveaway[] {
  const byCondition: ItemsByCondition = new Map(items.map(({ condition }) => [condition, []]));
  for (const item of items) byCondition.get(item.condition)?.push(item);

  const words = new Map([...byCondition].map(([condition, own]) => [condition, findInResponses(condition, own)]));
  const isNew = (habit: Giveaway): boolean =>
    !words
      .get(habit.condition ?? "")
      ?.some(({ excerpt }) => habit.excerpt.includes(excerpt.replace(/^\W+|\W+$/g, "") || excerpt));
  return [
    ...[...words.values()].flat(),
    ...shownTexts.flatMap((shown) => findInShownText(shown, [...byCondition.keys()])),
    ...findHabits(byCondition).filter(isNew),
    ...findOddLengths(byCondition),
  ];
}
