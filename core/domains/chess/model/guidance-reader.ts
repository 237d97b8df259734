/**
 * Reads a tutor's text, with no knowledge of how any tutor phrases things. It finds the words, and the moves, squares,
 * pieces and lines that are mentioned; what a mention means for a move, given the words around it, is learned.
 */
import { destinationOf, NO_MOVE, originOf } from "../../../chess/move.ts";
import { parseSan, parseUci } from "../../../chess/notation.ts";
import { colourOf, EMPTY, ROLE_NAMES, roleOf } from "../../../chess/pieces.ts";
import { distance, fileOf, parseSquare, rankOf } from "../../../chess/squares.ts";
import { combine, hashText } from "../../../network/hashing.ts";
import type { Candidate, Situation } from "./situation.ts";

export const WORD_BUCKETS = 1 << 14;
export const MENTION_BUCKETS = 1 << 15;
/** The word that every guidance has, even an empty one. */
const TOLD_OF_MISTAKE = 0;
const MAX_TOKENS = 400;
const NEIGHBOURS = [-3, -2, -1, 1, 2];

const TOKEN = /[O0]-[O0](?:-[O0])?|\b[a-h]-(?=file|pawn)|[\p{L}\p{N}=]+|[.,;:!?]/gu;
const MOVE = /^(?:[O0]-[O0].*|[KQRBN]?[a-h]?[1-8]?x?([a-h][1-8])=?[QRBNqrbn]?)$/;
const RANK_NAMES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

type Kind = "move" | "square" | "piece" | "file" | "rank";

export const STANDINGS: Record<Kind, number> = { move: 2, square: 9, piece: 2, file: 1, rank: 1 };

interface Referent {
  kind: Kind;
  /** A move, square, role, file or rank. */
  value: number;
}

export interface Mention extends Referent {
  /** How it stands to the board and to the mistake: below `STANDINGS` of its kind. */
  standing: number;
  /** Hashes of its neighbouring words and of how it stands to the board. */
  contexts: number[];
}

export interface Reading {
  /** Buckets of the words and word pairs. */
  words: number[];
  mentions: Mention[];
}

/** "Nf3" is a move and a square. A move that is not legal now, such as a threatened reply, leaves only its square. */
function referentsOf(token: string, next: string | undefined, { board }: Situation): Referent[] {
  const notation = MOVE.exec(token);
  if (notation) {
    const move = parseUci(board, token) || parseSan(board, token);
    const referents: Referent[] = move === NO_MOVE ? [] : [{ kind: "move", value: move }];
    return notation[1] ? [...referents, { kind: "square", value: parseSquare(notation[1]) }] : referents;
  }
  if (token.endsWith("-")) return [{ kind: "file", value: fileOf(parseSquare(`${token[0]}1`)) }];
  const word = token.toLowerCase();
  if (next === "rank" && RANK_NAMES.includes(word)) return [{ kind: "rank", value: RANK_NAMES.indexOf(word) }];
  const role = ROLE_NAMES.indexOf(word.endsWith("s") ? word.slice(0, -1) : word);
  return role > EMPTY ? [{ kind: "piece", value: role }] : [];
}

/** Tells "your knight on f3, which you moved" from "their queen on d8" without reading a word. */
function standingOf({ kind, value }: Referent, { board, mover, wrongMove }: Situation): number {
  const { squares } = board;
  if (kind === "move") return Number(value === wrongMove);
  if (kind === "piece") return Number(value === roleOf(squares[originOf(wrongMove)]));
  if (kind !== "square") return 0;
  const occupant = squares[value] === EMPTY ? 0 : 1 + (colourOf(squares[value]) ^ mover);
  return occupant * 3 + (value === originOf(wrongMove) ? 1 : value === destinationOf(wrongMove) ? 2 : 0);
}

/** Training passes a `knowsWord` that sometimes says no, so that the model copes with wording it has not met. */
export function readGuidance(text: string | undefined, situation: Situation, knowsWord: () => boolean): Reading {
  if (text === undefined) return { words: [], mentions: [] };
  const tokens = (text.match(TOKEN) ?? []).slice(0, MAX_TOKENS);
  const referents = tokens.map((token, index) => referentsOf(token, tokens[index + 1], situation));
  // A mention reads as its kind, so that what is learned about one square holds for all.
  const hashes = tokens.map((token, index) => {
    const referent = referents[index].at(-1);
    if (referent) return hashText(`<${token.length > 2 && MOVE.test(token) ? "move" : referent.kind}>`);
    return knowsWord() ? hashText(token.toLowerCase()) : undefined;
  });

  const words = new Set([TOLD_OF_MISTAKE]);
  const mentions: Mention[] = [];
  for (const [index, hash] of hashes.entries()) {
    if (hash === undefined) continue;
    const previous = hashes[index - 1];
    words.add(hash & (WORD_BUCKETS - 1));
    if (previous !== undefined) words.add(combine(combine(1, previous), hash) & (WORD_BUCKETS - 1));
    for (const referent of referents[index]) {
      const base = combine(hash, hashText(referent.kind));
      const standing = standingOf(referent, situation);
      const contexts = [combine(combine(base, 0), standing)];
      for (const offset of NEIGHBOURS) {
        const neighbour = hashes[index + offset];
        if (neighbour !== undefined) contexts.push(combine(combine(base, offset), neighbour));
      }
      mentions.push({ kind: referent.kind, value: referent.value, standing, contexts });
    }
  }
  return { words: [...words], mentions };
}

function pieceRelations(role: number, { board, mover, survey: before }: Situation, candidate: Candidate): boolean[] {
  const { squares } = board;
  let [attacks, rescues] = [false, false];
  for (let square = 0; square < 64; square++) {
    if (roleOf(squares[square]) !== role) continue;
    if (colourOf(squares[square]) === mover) rescues ||= candidate.survey.risk[square] < before.risk[square];
    else attacks ||= candidate.reaches(square);
  }
  return [candidate.role === role, candidate.captured === role, attacks, rescues];
}

function squareRelations(square: number, { mover, survey: before }: Situation, candidate: Candidate): boolean[] {
  const { from, to, survey: after } = candidate;
  return [
    square === from,
    square === to,
    square !== from && candidate.reaches(square),
    square !== from &&
      square !== to &&
      after.control.attackers(square, mover) > before.control.attackers(square, mover),
    after.risk[square] < before.risk[square],
    after.risk[square] > before.risk[square],
    distance(square, to) === 1,
  ];
}

/** The ways in which a move can touch the thing mentioned, and which of them this one does. */
export function relations({ kind, value }: Mention, situation: Situation, candidate: Candidate): boolean[] {
  const { move, from, to } = candidate;
  switch (kind) {
    case "move":
      return [move === value, from === originOf(value)];
    case "square":
      return squareRelations(value, situation, candidate);
    case "piece":
      return pieceRelations(value, situation, candidate);
    case "file":
      return [fileOf(from) === value, fileOf(to) === value];
    case "rank":
      return [rankOf(from) === value, rankOf(to) === value];
  }
}

export function mentionBucket(context: number, relation: number): number {
  return combine(context, relation) & (MENTION_BUCKETS - 1);
}

/** A bucket for each way in which the move touches something mentioned, crossed with each context of that mention. */
export function mentionFeatures({ mentions }: Reading, situation: Situation, candidate: Candidate): number[] {
  const buckets: number[] = [];
  for (const mention of mentions) {
    const holds = relations(mention, situation, candidate);
    for (let relation = 0; relation < holds.length; relation++) {
      if (!holds[relation]) continue;
      for (const context of mention.contexts) buckets.push(mentionBucket(context, relation));
    }
  }
  return buckets;
}
