/**
 * Synthetic games for the demo and for tests. No person played them. Each player picks moves by a score with their own
 * habits and some noise, repeats an opening repertoire of their own, and has clear slips annotated as Lichess would.
 */
import type { Board } from "../core/chess/board.ts";
import { materialAtRisk, staticExchange } from "../core/chess/exchange.ts";
import { parseFen, START_FEN, toFen } from "../core/chess/fen.ts";
import { legalMoves } from "../core/chess/legal-moves.ts";
import { destinationOf, type Move, originOf, toUci } from "../core/chess/move.ts";
import { toSan } from "../core/chess/notation.ts";
import { BISHOP, EMPTY, KING, KNIGHT, PAWN, QUEEN, ROOK, roleOf } from "../core/chess/pieces.ts";
import { fileOf, rankOf, relativeSquare, type Square } from "../core/chess/squares.ts";
import type { Mistake } from "../core/domains/chess/problem.ts";
import { Random } from "../core/random.ts";

interface CohortSize {
  seed?: number;
  students?: number;
  gamesPerStudent?: number;
  /** Games between players who are not students. */
  poolGames?: number;
}

interface Player {
  name: string;
  rating: number;
  /** Seeds the player's noise in the opening, where the same position then always gets the same move. */
  repertoire: number;
  /** In pawns: how far chance sways a choice. */
  noise: number;
  /** In pawns: what the player adds for moving each role, for capturing and for going towards the kingside. */
  habits: { roles: number[]; captures: number; kingside: number };
}

const OPENING_PLIES = 8;
const MAX_PLIES = 60;
/** Pool players have few games each, so that choosing by most moves finds the students. */
const POOL_SHARE_OF_STUDENT_GAMES = 1 / 6;
/** In pawns: how far below the soundest move a move is annotated. */
const MISTAKE_MARGIN = 0.45;
const FIRST_GAME_MS = Date.UTC(2024, 0, 1);
const GAME_INTERVAL_MS = 3_600_000;

/** Students are named student01, student02 and so on. */
export function syntheticPgn({
  seed = 42,
  students = 12,
  gamesPerStudent = 24,
  poolGames = 240,
}: CohortSize = {}): string {
  const random = new Random(seed, "demo cohort");
  const seats = students * gamesPerStudent + 2 * poolGames;
  const gamesPerPoolPlayer = Math.max(1, Math.floor(gamesPerStudent * POOL_SHARE_OF_STUDENT_GAMES));
  const cohort = invent("student", students, random);
  const pool = invent("pool", Math.max(2, Math.ceil(seats / gamesPerPoolPlayer)), random);

  let seat = 0;
  const nextInPool = (): Player => pool[seat++ % pool.length];
  const pairings = [
    ...cohort.flatMap((student) => Array.from({ length: gamesPerStudent }, () => [student, nextInPool()])),
    ...Array.from({ length: poolGames }, () => [nextInPool(), nextInPool()]),
  ];
  return random
    .shuffle(pairings)
    .map((pairing, index) => writeGame(random.shuffle(pairing), index, random))
    .join("\n");
}

function invent(prefix: string, count: number, random: Random): Player[] {
  return Array.from({ length: count }, (_, index) => {
    const rating = 1000 + random.below(1000);
    return {
      name: prefix + String(index + 1).padStart(2, "0"),
      rating,
      repertoire: random.uint32(),
      noise: 0.45 - rating / 6000,
      habits: {
        roles: Array.from({ length: KING + 1 }, () => 0.3 * random.normal()),
        captures: 0.5 * random.normal(),
        kingside: 0.08 * random.normal(),
      },
    };
  });
}

/** Positions in which a synthetic player slipped, one from each game. */
export function syntheticMistakes(count: number, seed: number): Mistake[] {
  const random = new Random(seed, "demo mistakes");
  const mistakes: Mistake[] = [];
  while (mistakes.length < count) {
    const slips: Mistake[] = [];
    playGame(invent("student", 2, random), random, (board, move, better) => {
      if (better === null || board.ply < OPENING_PLIES) return;
      slips.push({ fen: toFen(board), wrongMove: toUci(move), betterMove: toUci(better) });
    });
    if (slips.length > 0) mistakes.push(random.pick(slips));
  }
  return mistakes;
}

/** Shows each move to `watch` before making it, with the better one if it is a slip. Returns the result. */
function playGame(
  players: Player[],
  random: Random,
  watch: (board: Board, move: Move, better: Move | null) => void,
): string {
  const board = parseFen(START_FEN);
  let moves = legalMoves(board);
  for (; moves.length > 0 && board.ply < MAX_PLIES; moves = legalMoves(board)) {
    const merits = moves.map((move) => meritOf(board, move));
    const chosen = choose(players[board.turn], board, moves, merits, random);
    const soundest = indexOfLargest(merits);
    watch(board, moves[chosen], merits[soundest] - merits[chosen] >= MISTAKE_MARGIN ? moves[soundest] : null);
    board.make(moves[chosen]);
  }
  return moves.length > 0 ? "*" : board.inCheck() ? ["0-1", "1-0"][board.turn] : "1/2-1/2";
}

function writeGame(players: Player[], index: number, random: Random): string {
  const movetext: string[] = [];
  const result = playGame(players, random, (board, move, better) => {
    if (board.ply % 2 === 0) movetext.push(`${board.ply / 2 + 1}.`);
    movetext.push(toSan(board, move));
    if (better !== null) movetext.push(`{ Mistake. ${toSan(board, better)} was best. }`);
  });
  const [date, time] = new Date(FIRST_GAME_MS + index * GAME_INTERVAL_MS).toISOString().split(/[T.]/);
  const tags = Object.entries({
    Event: "Synthetic game",
    White: players[0].name,
    Black: players[1].name,
    Result: result,
    UTCDate: date.replaceAll("-", "."),
    UTCTime: time,
    WhiteElo: players[0].rating,
    BlackElo: players[1].rating,
  });
  return `${tags.map(([name, value]) => `[${name} "${value}"]\n`).join("")}\n${movetext.join(" ")} ${result}\n`;
}

function choose(player: Player, board: Board, moves: Move[], merits: number[], random: Random): number {
  const { roles, captures, kingside } = player.habits;
  const chance = board.ply < OPENING_PLIES ? new Random(player.repertoire, String(board.ply)) : random;
  const appeal = moves.map((move, index) => {
    const habit =
      roles[roleOf(board.squares[originOf(move)])] +
      (board.capturedRole(move) === EMPTY ? 0 : captures) +
      kingside * (fileOf(destinationOf(move)) - 3.5);
    return merits[index] + habit + player.noise * chance.normal();
  });
  return indexOfLargest(appeal);
}

/** A one-move judgement in pawns: win material, rescue what hangs, castle, and bring pieces to the centre. */
function meritOf(board: Board, move: Move): number {
  const [from, to] = [originOf(move), destinationOf(move)];
  const role = roleOf(board.squares[from]);
  if (role === KING) return board.isCastling(move) ? 0.8 : staticExchange(board, move) - 0.5;
  const develops = (role === KNIGHT || role === BISHOP) && rankOf(relativeSquare(from, board.turn)) === 0;
  const pullToCentre = role === ROOK || role === QUEEN ? 0.04 : role === PAWN ? 0.15 : 0.1;
  const placing = pullToCentre * (distanceToCentre(from) - distanceToCentre(to)) + (develops ? 0.2 : 0);
  return staticExchange(board, move) + materialAtRisk(board, from) + placing;
}

function distanceToCentre(square: Square): number {
  return Math.abs(fileOf(square) - 3.5) + Math.abs(rankOf(square) - 3.5);
}

function indexOfLargest(values: number[]): number {
  return values.indexOf(Math.max(...values));
}
