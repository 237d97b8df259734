/** Finds the pieces that a text speaks of, and looks at the words around a phrase. */
import { BLACK, type Colour, opposite, ROLE_NAMES, type Role, WHITE } from "../../chess/pieces.ts";
import { NO_SQUARE, parseSquare, type Square } from "../../chess/squares.ts";

export interface Span {
  start: number;
  end: number;
}

/** Such as "your knight on f3", "Black's e5-pawn" or "a rook". */
export interface PiecePhrase extends Span {
  role: Role;
  /** Both, where the text does not say whose it is. */
  colours: readonly Colour[];
  /** `NO_SQUARE` where none is named. */
  square: Square;
  /** "The rook" says that there is one. "A rook" and "rook endings" do not. */
  isDefinite: boolean;
}

export const BOTH_COLOURS: readonly Colour[] = [WHITE, BLACK];

const OWNER = "your opponent['’]s|opponent['’]s|your|their|enemy|opposing|(?:white|black)(?:['’]s)?";
const ADJECTIVE = "own|other|only|(?:light|dark)-squared?|undefended|unprotected|loose|hanging|pinned|passed|free";
const PIECE = new RegExp(
  `\\b(?:(?<article>the|an?|that|this) )?(?:(?<owner>${OWNER}) )?(?:(?:${ADJECTIVE}) )?(?:(?<prefix>[a-h][1-8])[ -])?` +
    `(?<role>${ROLE_NAMES.slice(1).join("|")})\\b(?!-)` +
    "(?: (?:(?:is|sits|stands|sitting|standing|goes|moves) )?(?:on|at|from) (?:the )?(?<suffix>[a-h][1-8])\\b(?!-[a-h][1-8]))?",
  "gi",
);

/** How far the words around a phrase are read. The bound keeps the work linear. */
const CONTEXT_CHARACTERS = 60;
const SENTENCE_BREAK = /[.!?;:]\s/;
const DENIAL = /\b(?:no|cannot|illegal|impossible|not (?:legal|possible)|without|lost|traded|gone)\b|can['’]t/i;

export function wordsBefore(text: string, { start }: Span): string {
  return text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
}

export function wordsAfter(text: string, { end }: Span): string {
  return text.slice(end, end + CONTEXT_CHARACTERS);
}

/** The nearby part of the phrase's own sentence. */
export function wordsAround(text: string, span: Span): string {
  return `${wordsBefore(text, span).split(SENTENCE_BREAK).at(-1)} ${wordsAfter(text, span).split(SENTENCE_BREAK)[0]}`;
}

/** "You have no knight on f3" and "you cannot play O-O" do not claim what they name. */
export function isDenied(text: string, span: Span): boolean {
  return DENIAL.test(wordsAround(text, span));
}

function coloursOf(owner: string | undefined, student: Colour): readonly Colour[] {
  if (owner === undefined) return BOTH_COLOURS;
  if (owner.startsWith("white")) return [WHITE];
  if (owner.startsWith("black")) return [BLACK];
  return [owner === "your" ? student : opposite(student)];
}

export function findPieces(text: string, student: Colour): PiecePhrase[] {
  return Array.from(text.matchAll(PIECE), ({ 0: phrase, index: start, groups = {} }) => {
    const { article, owner, role, prefix, suffix } = groups;
    // In "after e4 knight moves are risky", e4 is a move. Only a determiner ties a square to the piece after it.
    const square = suffix ?? (article || owner ? prefix : undefined);
    return {
      start,
      end: start + phrase.length,
      role: ROLE_NAMES.indexOf(role.toLowerCase()),
      colours: coloursOf(owner?.toLowerCase(), student),
      square: square ? parseSquare(square.toLowerCase()) : NO_SQUARE,
      isDefinite: article ? /^th/i.test(article) : owner !== undefined,
    };
  });
}
