/** Chooses the moves that stage 1 trains on. */
import { Random } from "../../../../../core/random.ts";
import { inTimeOrder, type Student } from "./cohort.ts";
import { type Collection, moveCount, type Side } from "./collection.ts";

const MAX_POOL_RECORDS = 1_000_000;

/** With this many games a player's openings start to repeat, which is what stage 1 must learn to use. */
const GAMES_FOR_A_HISTORY = 10;
/** Games past this many come last, so that one account cannot fill the pool. */
const GAMES_PER_PLAYER = 100;

/**
 * The sides of everyone but the students, outside every test game: one list per player, oldest game first, with the
 * players in random order. Past `maxRecords`, players with a history are preferred.
 */
export function choosePool(
  collection: Collection,
  students: Student[],
  seed: number,
  maxRecords = MAX_POOL_RECORDS,
): Side[][] {
  const studentPlayers = new Set(students.map(({ player }) => player));
  const testGames = new Set(students.flatMap(({ test }) => test.map(({ game }) => game)));
  const histories = [
    ...[...collection.players.values()].filter((player) => !studentPlayers.has(player)).map(({ sides }) => sides),
    ...collection.unnamedSides.map((side) => [side]),
  ].map((sides) => inTimeOrder(sides.filter(({ game }) => !testGames.has(game))));
  new Random(seed, "pool").shuffle(histories);

  const worth = (sides: Side[]): number => Math.min(sides.length, GAMES_FOR_A_HISTORY);
  const preferred = histories.toSorted((one, other) => worth(other) - worth(one));
  const queue = [
    ...preferred.flatMap((sides) => sides.slice(-GAMES_PER_PLAYER)),
    ...preferred.flatMap((sides) => sides.slice(0, -GAMES_PER_PLAYER)),
  ];
  const taken = new Set<Side>();
  let records = 0;
  for (const side of queue) {
    records += moveCount([side]);
    if (records > maxRecords) break;
    taken.add(side);
  }
  return histories.map((sides) => sides.filter((side) => taken.has(side))).filter((sides) => sides.length > 0);
}

/** By name, each player's place among the pool's `histories`. */
export function poolNumbersOf({ players }: Collection, histories: Side[][]): Map<string, number> {
  const byFirstSide = new Map(histories.map(([first], number) => [first, number]));
  const numbers = new Map<string, number>();
  for (const { name, sides } of players.values()) {
    for (const side of sides) {
      const number = byFirstSide.get(side);
      if (number !== undefined) numbers.set(name, number);
    }
  }
  return numbers;
}
