/** The moves that a text names, in notation or in words, and whether each can be played. */
import type { Board } from "../../chess/board.ts";
import type { Move } from "../../chess/move.ts";
import { parseSan, parseUci } from "../../chess/notation.ts";
import { EMPTY, PAWN, ROLE_LETTERS, type Role } from "../../chess/pieces.ts";
import { NO_SQUARE, parseSquare, SQUARE_NAMES, type Square } from "../../chess/squares.ts";
import { findMentions } from "../../domains/chess/mentions.ts";
import type { FalseClaim } from "../false-claim.ts";
import {
  BOTH_COLOURS,
  isDenied,
  type PiecePhrase,
  type Span,
  wordsAfter,
  wordsAround,
  wordsBefore,
} from "./phrases.ts";
import type { Play, Readings } from "./readings.ts";

interface WrittenMove extends Span {
  notation: string;
  /** If not, it may be a place, or the end of a journey of several moves. */
  isAsserted: boolean;
}

export interface NamedMove extends WrittenMove {
  /** What it does, in each position where it is legal. */
  plays: Play[];
}

const NOTATION = /^(?<letter>[KQRBN])?(?<from>[a-h][1-8](?=[x-]?[a-h]))?.*?(?<to>[a-h][1-8])=?[QRBNqrbn]?[+#]?$/;
const BARE_SQUARE = /^[a-h][1-8]$/;
const FROM_TO = /\bfrom ([a-h][1-8]) to ([a-h][1-8])\b/g;
const TO_SQUARE = /^ (?:(?:can|could|should) )?(?:(?:go|goes|move|moves|jump|jumps) )?to ([a-h][1-8])\b/;
const ORDER_TO_PLAY = /\b(?:play|played|playing|move|moving|push) $/i;
const NOT_ONE_MOVE = /\b(?:diagonal|chain|via|re-?rout|man(?:oeuv|euv)|eventually|later|long-term)/i;
const GEOMETRY = /^[ -](?:file|rank|squares|pawns|line|battery)/;

/** Figurines are left to `findMentions`, which gives their line in UCI. */
function inNotation(text: string, fen: string, wrongMove: string): WrittenMove[] {
  return findMentions([text], fen, wrongMove)[0].flatMap(({ start, end, line }) => {
    const [span, written] = [{ start, end }, text.slice(start, end)];
    const notation = /^[♔-♞]/u.test(written) ? line.at(-1) : written;
    const isAsserted = !BARE_SQUARE.test(written) || ORDER_TO_PLAY.test(wordsBefore(text, span));
    return notation && (isAsserted || line.length > 0) ? [{ ...span, notation, isAsserted }] : [];
  });
}

function inWords(text: string, pieces: PiecePhrase[]): WrittenMove[] {
  const between = Array.from(text.matchAll(FROM_TO), ({ 0: phrase, 1: from, 2: to, index: start }) => ({
    start,
    end: start + phrase.length,
    notation: from + to,
    isAsserted: true,
  }));
  const ends = new Set(between.map(({ end }) => end));
  const ofPieces = pieces.flatMap((piece) => {
    const [phrase, to] = TO_SQUARE.exec(wordsAfter(text, piece)) ?? [];
    if (!phrase || ends.has(piece.end + phrase.length)) return [];
    const hasOrigin = piece.square !== NO_SQUARE;
    return {
      start: piece.start,
      end: piece.end + phrase.length,
      notation: (hasOrigin ? SQUARE_NAMES[piece.square] : piece.role === PAWN ? "" : ROLE_LETTERS[piece.role]) + to,
      isAsserted: hasOrigin || ORDER_TO_PLAY.test(wordsBefore(text, piece)),
    };
  });
  return [...between, ...ofPieces];
}

function parseEither(board: Board, notation: string): Move {
  return parseUci(board, notation) || parseSan(board, notation);
}

/** In the order of the text. The positions that they lead to are added to `readings`. */
export function followMoves(
  text: string,
  pieces: PiecePhrase[],
  { fen, wrongMove }: { fen: string; wrongMove: string },
  readings: Readings,
): NamedMove[] {
  return [...inNotation(text, fen, wrongMove), ...inWords(text, pieces)]
    .sort((one, other) => one.start - other.start)
    .map((move) => ({ ...move, plays: readings.follow((board) => parseEither(board, move.notation)) }));
}

function partsOf(notation: string): { role: Role; from: Square; to: Square } | undefined {
  const parts = NOTATION.exec(notation)?.groups;
  if (!parts) return undefined;
  const role = parts.letter ? ROLE_LETTERS.indexOf(parts.letter) : parts.from ? EMPTY : PAWN;
  return { role, from: parts.from ? parseSquare(parts.from) : NO_SQUARE, to: parseSquare(parts.to) };
}

/** Looser than a parser: it accepts "Nd2" where either knight could go, and a promotion that names no piece. */
function playsLike(notation: string, readings: Readings): Play[] {
  const parts = partsOf(notation);
  if (!parts) return [];
  const { role, from, to } = parts;
  return readings
    .plays()
    .filter((play) => play.to === to && [EMPTY, play.role].includes(role) && [NO_SQUARE, play.from].includes(from));
}

/** "The Nf3 is pinned" names a piece where it stands. */
function namesPiece(text: string, move: NamedMove, readings: Readings): boolean {
  const parts = move.notation.length === 3 && partsOf(move.notation);
  const hasDeterminer = /(?:\bthe|\byour|\btheir|['’]s) $/i.test(wordsBefore(text, move));
  return Boolean(parts && hasDeterminer && readings.holds(parts.to, parts.role, BOTH_COLOURS));
}

export function checkMove(text: string, move: NamedMove, readings: Readings): FalseClaim | undefined {
  const { notation } = move;
  const claimsCapture = notation.includes("x");
  const bearsOut = ({ captured }: Play): boolean => !claimsCapture || captured !== EMPTY;
  if (!move.isAsserted || move.plays.some(bearsOut)) return undefined;
  const alike = playsLike(notation, readings);
  if (alike.some(bearsOut) || namesPiece(text, move, readings) || isDenied(text, move)) return undefined;
  if (NOT_ONE_MOVE.test(wordsAround(text, move)) || GEOMETRY.test(wordsAfter(text, move))) return undefined;

  const words = text.slice(move.start, move.end);
  return move.plays.length > 0
    ? { kind: "wrong_capture", text: words, explanation: `${notation} captures nothing.` }
    : { kind: "illegal_move", text: words, explanation: `Neither side can play ${notation}.` };
}
