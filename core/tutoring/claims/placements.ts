/** Whether a piece is there, and is where and whose a text says. */
import { type Colour, colourOf, EMPTY, ROLE_NAMES, roleOf, WHITE } from "../../chess/pieces.ts";
import { NO_SQUARE, SQUARE_NAMES } from "../../chess/squares.ts";
import { listed } from "../../collections.ts";
import type { FalseClaim } from "../false-claim.ts";
import { isDenied, type PiecePhrase, wordsAfter, wordsBefore } from "./phrases.ts";
import type { Readings } from "./readings.ts";

/** "Put a rook on e1" and "a knight on d5 would be strong" tell where a piece might go. */
const BEFORE_A_WISH = /\b(?:put|plac|post|plant|land|get|park|imagin|pictur|want|if you had)\w{0,4} $/i;
const AFTER_A_WISH = /^,? (?:would|could be|will be|might be)\b(?! have to)/i;
const IN_DANGER = /^ (?:hanging|at risk|to loss|undefended|unprotected|en prise)\b/;

const sideOf = (colour: Colour): string => (colour === WHITE ? "White" : "Black");

function absence({ role, colours }: PiecePhrase): Omit<FalseClaim, "text"> {
  const owner = colours.length === 1 ? `${sideOf(colours[0])} has no` : "Neither side has a";
  return { kind: "hallucinated_piece", explanation: `${owner} ${ROLE_NAMES[role]}.` };
}

function misplacement(piece: PiecePhrase, readings: Readings): Omit<FalseClaim, "text"> {
  const { role, colours, square } = piece;
  const { squares } = readings.before;
  const [name, place, occupant] = [ROLE_NAMES[role], SQUARE_NAMES[square], squares[square]];
  if (roleOf(occupant) === role) {
    return { kind: "wrong_color", explanation: `The ${name} on ${place} is ${sideOf(colourOf(occupant))}'s.` };
  }
  if (occupant !== EMPTY) {
    return { kind: "wrong_piece", explanation: `The piece on ${place} is a ${ROLE_NAMES[roleOf(occupant)]}.` };
  }
  const homes = SQUARE_NAMES.filter((_, at) => roleOf(squares[at]) === role && colours.includes(colourOf(squares[at])));
  if (homes.length === 0) return absence(piece);
  const truth = homes.length === 1 ? `The ${name} is` : `The ${name}s are`;
  return { kind: "wrong_square", explanation: `Nothing stands on ${place}. ${truth} on ${listed(homes)}.` };
}

export function checkPlacement(text: string, piece: PiecePhrase, readings: Readings): FalseClaim | undefined {
  const { role, colours, square } = piece;
  if (square !== NO_SQUARE && readings.holds(square, role, colours)) return undefined;
  const after = wordsAfter(text, piece);
  const isInDanger = IN_DANGER.test(after);
  const isWish = !isInDanger && (BEFORE_A_WISH.test(wordsBefore(text, piece)) || AFTER_A_WISH.test(after));
  const isPlaced = square !== NO_SQUARE && !isWish;
  const isAbsent = (piece.isDefinite || isInDanger) && !readings.has(role, colours);
  if (!(isPlaced || isAbsent) || isDenied(text, piece)) return undefined;
  return { text: text.slice(piece.start, piece.end), ...(isPlaced ? misplacement(piece, readings) : absence(piece)) };
}
