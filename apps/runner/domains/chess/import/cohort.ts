/** Chooses the students and splits each one's games by time. */

import { InputError, quote } from "../../../../../core/input-error.ts";
import type { ImportOptions } from "../../../../../core/jobs/import.ts";
import { median } from "../../../../../core/statistics/descriptive.ts";
import { moveCount, nameKey, type Player, type Side } from "./collection.ts";

export interface Student {
  player: Player;
  /** The median over the train and test games. */
  rating: number | null;
  train: Side[];
  test: Side[];
}

export interface Cohort {
  students: Student[];
  trainRecords: number;
  testRecords: number;
}

export const USUAL = { students: 30, trainRecords: 2000, testRecords: 1000 };

/** A player with their games, oldest first. */
interface Candidate {
  player: Player;
  sides: Side[];
  moves: number;
}

export function chooseCohort(players: ReadonlyMap<string, Player>, options: ImportOptions): Cohort {
  const chosen = options.studentNames ? byName(players, options.studentNames, options) : byMostMoves(players, options);
  const least = (measure: (candidate: Candidate) => number): number => Math.min(...chosen.map(measure));

  const testRecords =
    options.testRecords ??
    least(({ sides, moves }) => {
      const spare = moveCount(sides.slice(gamesReaching(sides, options.trainRecords ?? 1)));
      return Math.min(USUAL.testRecords, spare, options.trainRecords ? spare : Math.ceil(moves / 3));
    });
  const trainRecords =
    options.trainRecords ??
    least(({ sides }) => Math.min(USUAL.trainRecords, moveCount(splitLatest(sides, testRecords).earlier)));

  const students = chosen.map(({ player, sides }) => {
    const { earlier, latest: test } = splitLatest(sides, testRecords);
    const train = splitLatest(earlier, trainRecords).latest;
    return { player, rating: medianRating([...train, ...test]), train, test };
  });
  return { students, trainRecords, testRecords };
}

/** Games of the same time stay in the order read. */
export function inTimeOrder(sides: readonly Side[]): Side[] {
  return sides.toSorted((one, other) => one.game.time - other.game.time);
}

function candidateOf(player: Player): Candidate {
  return { player, sides: inTimeOrder(player.sides), moves: moveCount(player.sides) };
}

function byName(players: ReadonlyMap<string, Player>, names: string[], options: ImportOptions): Candidate[] {
  const found = names.map((name) => {
    const player = players.get(nameKey(name));
    if (player) return player;
    throw new InputError(`No player is named ${quote(name)}. ${describeBusiest(ranked(players))}`);
  });
  const candidates = [...new Set(found)].map(candidateOf);
  const short = candidates.find((candidate) => !canSplit(candidate, options));
  if (short) throw new InputError(`${describe(short)} has too few moves. A student needs ${describeNeed(options)}`);
  return candidates;
}

function byMostMoves(players: ReadonlyMap<string, Player>, options: ImportOptions): Candidate[] {
  const candidates = ranked(players);
  const eligible = candidates.filter((candidate) => canSplit(candidate, options));
  if (eligible.length < (options.studentCount ?? 1)) {
    const shortfall = eligible.length === 0 ? "No player has" : `Only ${eligible.length} of the players can give`;
    throw new InputError(`${shortfall} what a student needs: ${describeNeed(options)}. ${describeBusiest(candidates)}`);
  }
  if (options.studentCount) return eligible.slice(0, options.studentCount);

  // Sizes are fitted to the student with the fewest moves, so an export's passing opponents must not become students.
  const wanted = (options.trainRecords ?? USUAL.trainRecords) + (options.testRecords ?? USUAL.testRecords);
  const enough = Math.min(wanted, eligible[0].moves / 3);
  const leavingAPool = Math.max(1, Math.floor(candidates.length / 2));
  return eligible.filter(({ moves }) => moves >= enough).slice(0, Math.min(USUAL.students, leavingAPool));
}

function ranked(players: ReadonlyMap<string, Player>): Candidate[] {
  return [...players.values()].map(candidateOf).sort((one, other) => other.moves - one.moves);
}

function canSplit({ sides }: Candidate, { trainRecords = 1, testRecords = 1 }: ImportOptions): boolean {
  return moveCount(splitLatest(sides, testRecords).earlier) >= trainRecords;
}

/** How many games from the start of the list it takes to reach `moves`, or all of them. */
function gamesReaching(sides: readonly Side[], moves: number): number {
  let count = 0;
  for (let reached = 0; reached < moves && count < sides.length; count++) reached += moveCount([sides[count]]);
  return count;
}

function splitLatest(sides: readonly Side[], moves: number): { earlier: Side[]; latest: Side[] } {
  const boundary = sides.length - gamesReaching(sides.toReversed(), moves);
  return { earlier: sides.slice(0, boundary), latest: sides.slice(boundary) };
}

function medianRating(sides: Side[]): number | null {
  const rating = median(sides.flatMap(({ rating }) => rating ?? []));
  return rating && Math.round(rating);
}

function describeNeed({ trainRecords, testRecords }: ImportOptions): string {
  const games = (moves?: number): string => (moves ? `whole games with ${moves} own moves` : "a game");
  return `${games(testRecords)} to test on and, before that, ${games(trainRecords)} to train on`;
}

function describe({ player, sides, moves }: Candidate): string {
  return `${player.name} (${moves} moves in ${sides.length} ${sides.length === 1 ? "game" : "games"})`;
}

function describeBusiest(candidates: Candidate[]): string {
  if (candidates.length === 0) return "The games name no players; PGN gives them in its White and Black tags";
  return `The most moves are by ${candidates.slice(0, 3).map(describe).join(", ")}`;
}
