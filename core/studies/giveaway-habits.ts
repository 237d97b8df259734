/** What sets one condition's responses apart as a whole: a stock phrase, formatting or length. */
import type { Giveaway, GuidanceItem, ItemsByCondition } from "./giveaway.ts";

/** With fewer responses on either side, a habit cannot be told from chance. */
const MIN_RESPONSES = 5;
/** Habits are judged on this many responses of each condition, spread evenly. */
const SAMPLE_SIZE = 100;
const NEARLY_ALL = 0.8;
const HARDLY_ANY = 0.1;
const ODD_LENGTH_RATIO = 1.5;
const MAX_PHRASE_WORDS = 12;
const MAX_EXCERPT_CHARACTERS = 120;

const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu;
const FORMATTING = new Map([
  ["bold text", /\*\*[^*\n]{1,200}\*\*/],
  ["headings", /^#{1,6} .+/m],
  ["bullet points", /^ {0,8}[-*•] .+/m],
  ["a numbered list", /^ {0,8}2[.)] \D{8}.*/m],
  ["code formatting", /`[^`\n]{1,200}`/],
  ["several paragraphs", /\S{1,20} {0,2}\n\n\S+/],
  ["emoji", /\p{Emoji_Presentation}/u],
  ["long dashes", /\S{0,20} ?— ?\S*/],
  ["moves written like e2e4", /\b[a-h][1-8][a-h][1-8][qrbn]?\b/],
]);

/** Every run of three words. The text's two ends count as words, so that "Great question!" can be an opening. */
function phrasesIn(text: string): string[] {
  const words = text.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
  return words.map((word, index) => `${words[index - 1] ?? ""}|${word}|${words[index + 1] ?? ""}`);
}

function habitsIn({ guidance }: GuidanceItem): Set<string> {
  const habits = new Set(phrasesIn(guidance));
  for (const [habit, pattern] of FORMATTING) if (pattern.test(guidance)) habits.add(habit);
  return habits;
}

function countHabits(items: GuidanceItem[], wanted: (habit: string) => boolean): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) {
    for (const habit of habitsIn(item)) if (wanted(habit)) counts.set(habit, (counts.get(habit) ?? 0) + 1);
  }
  return counts;
}

function sampleOf(items: GuidanceItem[]): GuidanceItem[] {
  const size = Math.min(items.length, SAMPLE_SIZE);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)]);
}

export function findHabits(byCondition: ItemsByCondition): Giveaway[] {
  const conditions = [...byCondition].map(([condition, items]) => {
    const sample = sampleOf(items);
    const counts = sample.length < MIN_RESPONSES ? [] : [...countHabits(sample, () => true)];
    return { condition, items, sample, common: counts.filter(([, count]) => count >= NEARLY_ALL * sample.length) };
  });
  const everySample = conditions.flatMap(({ sample }) => sample);
  const candidates = new Set(conditions.flatMap(({ common }) => common.map(([habit]) => habit)));
  const totals = countHabits(everySample, (habit) => candidates.has(habit));

  return conditions.flatMap(({ condition, items, sample, common }) => {
    const others = everySample.length - sample.length;
    if (others < MIN_RESPONSES) return [];
    const own = common.filter(([habit, count]) => (totals.get(habit) ?? 0) - count <= HARDLY_ANY * others);
    return describeHabits(condition, items, sample, new Set(own.map(([habit]) => habit)));
  });
}

function describeHabits(
  condition: string,
  items: GuidanceItem[],
  sample: GuidanceItem[],
  habits: Set<string>,
): Giveaway[] {
  if (habits.size === 0) return [];
  const patterns = [...FORMATTING].filter(([habit]) => habits.has(habit));
  const phrase = commonestPhrase(sample, habits);
  if (phrase) patterns.unshift(["this phrase", new RegExp(phrase.join("[^\\p{L}\\p{N}]+"), "iu")]);
  return patterns.flatMap(([what, pattern]) => {
    const having = items.filter(({ guidance }) => pattern.test(guidance));
    if (having.length === 0) return [];
    return {
      kind: "SIGNATURE_PHRASE",
      condition,
      excerpt: pattern.exec(having[0].guidance)?.[0].slice(0, MAX_EXCERPT_CHARACTERS) ?? "",
      explanation: `${having.length} of ${items.length} responses of "${condition}" have ${what}, and hardly any others do.`,
      itemIds: having.map(({ id }) => id),
    };
  });
}

/** The words of the stretch of `habits` that the most responses share, and of those the longest. */
function commonestPhrase(sample: GuidanceItem[], habits: Set<string>): string[] | undefined {
  const counts = new Map<string, number>();
  for (const { guidance } of sample) {
    const stretches: string[][] = [];
    let open = false;
    for (const habit of phrasesIn(guidance)) {
      const words = habit.split("|");
      if (habits.has(habit) && open) stretches[stretches.length - 1].push(words[2]);
      else if (habits.has(habit)) stretches.push(words);
      open = habits.has(habit);
    }
    for (const phrase of new Set(stretches.map((words) => words.slice(0, MAX_PHRASE_WORDS).join(" ").trim()))) {
      counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
    }
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b.length - a.length)[0]?.[0].split(" ");
}

/** A condition is odd where its responses are much longer or shorter on average, and in nearly every pairing. */
export function findOddLengths(byCondition: ItemsByCondition): Giveaway[] {
  const lengths = [...byCondition.values()].flat().map(({ guidance }) => guidance.length);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const sorted = Uint32Array.from(lengths).sort();
  const firstRanks = new Map<number, number>();
  const midranks = new Map<number, number>();
  sorted.forEach((length, rank) => {
    if (!firstRanks.has(length)) firstRanks.set(length, rank);
    midranks.set(length, ((firstRanks.get(length) ?? rank) + rank) / 2);
  });

  return [...byCondition].flatMap(([condition, items]): Giveaway[] => {
    const [count, others] = [items.length, lengths.length - items.length];
    if (Math.min(count, others) < MIN_RESPONSES) return [];
    const ownTotal = items.reduce((sum, { guidance }) => sum + guidance.length, 0);
    const [mean, othersMean] = [ownTotal / count, (total - ownTotal) / others];
    const rankSum = items.reduce((sum, { guidance }) => sum + (midranks.get(guidance.length) ?? 0), 0);
    // Mann and Whitney's U, as the share of pairings in which this condition's response is the longer.
    const longerShare = (rankSum - (count * (count - 1)) / 2) / (count * others);
    const longer = longerShare >= 1 - HARDLY_ANY && mean >= ODD_LENGTH_RATIO * othersMean;
    // Of two conditions, that one is longer says all.
    const shorter = byCondition.size > 2 && longerShare <= HARDLY_ANY && othersMean >= ODD_LENGTH_RATIO * mean;
    if (!longer && !shorter) return [];
    return [
      {
        kind: "LENGTH",
        condition,
        excerpt: `${Math.round(mean)} characters against ${Math.round(othersMean)}, on average`,
        explanation: `The responses of "${condition}" are nearly always ${longer ? "longer" : "shorter"} than the others.`,
        itemIds: items.map(({ id }) => id),
      },
    ];
  });
}
