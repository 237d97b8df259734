/** The moves and squares that a text names, and the line of play that each move belongs to. */
import { parseFen } from "../../chess/fen.ts";
import { NO_MOVE, toUci } from "../../chess/move.ts";
import { parseSan, parseUci } from "../../chess/notation.ts";

export interface Mention {
  /** Offsets into its sentence. */
  start: number;
  end: number;
  /** A move's origin and destination, or else the squares that it spells out. */
  squares: string[];
  /** In UCI, from the position up to this move. Empty for a square, and for a move that is legal nowhere. */
  line: string[];
}

const NOTATION =
  /(?<![\p{L}\d])(?:[O0]-[O0](?:-[O0])?|[KQRBN♔-♞]?[a-h]?[1-8]?(?:x|(?<=[a-h][1-8])-)?[a-h][1-8](?:=?[QRBNqrbn])?)[+#]?(?![\p{L}\d])/gu;
const SQUARE = /[a-h][1-8]/g;
const BARE_SQUARE = /^[a-h][1-8]$/;
const FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞";
/** What stands between two moves of one line: space, annotations, emphasis and move numbers. */
const WITHIN_LINE = /^[\s!?*_]*(?:\d*\s?(?:\.{3}|…)|\d+\.)?[\s*_]*$/;
const BEFORE_A_PLACE = /\b(?:on|to|at|from|onto|square|pawn|knight|bishop|rook|queen|king)\s$/i;
const AFTER_A_PLACE = /^[\s-](?:square|pawn|knight|bishop|rook|queen|king)/i;
const CONTEXT_CHARACTERS = 12;
/** Each move replays its line, so a bound on lines keeps the work linear. */
const MAX_LINE_MOVES = 40;

/** The line with the move added, if the move is legal at its end. */
function extend(fen: string, line: string[], text: string): string[] | undefined {
  if (line.length >= MAX_LINE_MOVES) return undefined;
  const board = parseFen(fen);
  for (const uci of line) board.make(parseUci(board, uci));
  const san = text.replace(/[♔-♞]/u, (figurine) => "KQRBNP"[FIGURINES.indexOf(figurine) % 6]);
  const move = parseUci(board, text) || parseSan(board, san);
  return move === NO_MOVE ? undefined : [...line, toUci(move)];
}

/** "e4" may be a pawn's move or a place. The words around it decide. */
function namesPlace(sentence: string, start: number, end: number): boolean {
  return (
    BARE_SQUARE.test(sentence.slice(start, end)) &&
    (BEFORE_A_PLACE.test(sentence.slice(Math.max(0, start - CONTEXT_CHARACTERS), start)) ||
      AFTER_A_PLACE.test(sentence.slice(end, end + CONTEXT_CHARACTERS)))
  );
}

/**
 * One list for each sentence. A move that directly follows another continues its line. Any other is read as the
 * student's, or else as a reply to the last move named, or else as a reply to the mistake.
 */
export function findMentions(sentences: string[], fen: string, wrongMove: string): Mention[][] {
  let latest = [wrongMove];
  return sentences.map((sentence) => {
    const mentions: Mention[] = [];
    for (const { 0: text, index: start } of sentence.matchAll(NOTATION)) {
      const end = start + text.length;
      const previous = mentions.at(-1);
      const follows = previous?.line.length && WITHIN_LINE.test(sentence.slice(previous.end, start));
      const origins = namesPlace(sentence, start, end) ? [] : [...(follows ? [latest] : []), [], latest, [wrongMove]];
      const line = origins.map((origin) => extend(fen, origin, text)).find(Boolean) ?? [];
      if (line.length > 0) latest = line;
      mentions.push({ start, end, line, squares: (line.at(-1) ?? text).match(SQUARE) ?? [] });
    }
    return mentions;
  });
}
