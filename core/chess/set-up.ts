/** A position as a person gives it: a FEN, moves from there, or one pasted game. */
import { InputError, quote } from "../input-error.ts";
import { START_FEN, toFen } from "./fen.ts";
import { parseLegalFen } from "./legal-position.ts";
import { NO_MOVE, toUci } from "./move.ts";
import { parseSan, parseUci } from "./notation.ts";

export interface SetUp {
  fen: string;
  /** In UCI. */
  moves: string[];
}

const FEN_TAG = /\[FEN\s+"([^"]*)"\]/;
/** A comment, a tag, a bracket, a move number, or any other word. */
const TOKEN = /\{[^{}]*\}|;.*|\[[^[\]]*\]|[()]|\d+[.…]+|[^\s(){};[]+|\S/g;
const NOT_A_MOVE = /^(\{.*\}|;.*|\[.*\]|\d+[.…]+|\$\d+|[!?.…]+|\*|1-0|0-1|1\/2-1\/2)$/s;

/** `text` is PGN, or bare moves in SAN or UCI. Its main line is played from its FEN tag, or else from `fen`. */
export function readSetUp(text: string, fen: string = START_FEN): SetUp {
  const board = parseLegalFen(FEN_TAG.exec(text)?.[1] ?? fen);
  const setUp: SetUp = { fen: toFen(board), moves: [] };
  let depth = 0;
  for (const token of text.match(TOKEN) ?? []) {
    if (token === "(") depth++;
    else if (token === ")" && depth > 0) depth--;
    else if (depth === 0 && !NOT_A_MOVE.test(token)) {
      const move = parseUci(board, token) || parseSan(board, token);
      if (move === NO_MOVE) throw new InputError(`${quote(token)} is not a legal move in ${toFen(board)}`);
      board.make(move);
      setUp.moves.push(toUci(move));
    }
  }
  if (depth > 0) throw new InputError("A variation is never closed");
  return setUp;
}
