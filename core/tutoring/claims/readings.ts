/** The positions that a text may be speaking of, and all that stands or can be played in any of them. */
import type { Board } from "../../chess/board.ts";
import { parseFen, toFen } from "../../chess/fen.ts";
import { legalMoves } from "../../chess/legal-moves.ts";
import { destinationOf, type Move, NO_MOVE, originOf } from "../../chess/move.ts";
import { parseUci } from "../../chess/notation.ts";
import { type Colour, EMPTY, KING, opposite, pieceOf, type Role, roleOf } from "../../chess/pieces.ts";
import { NO_SQUARE, pawnAdvance, type Square } from "../../chess/squares.ts";

/** A legal move, told without its board. */
export interface Play {
  role: Role;
  from: Square;
  to: Square;
  captured: Role;
  /** Where the captured piece stands, which en passant sets apart from `to`. */
  victim: Square;
}

/** A named move may be legal in several positions. The next one is tried after this many of them. */
const MAX_LINES = 4;

function playOf(board: Board, move: Move): Play {
  const [from, to] = [originOf(move), destinationOf(move)];
  const victim = board.isEnPassant(move) ? to - pawnAdvance(board.turn) : to;
  return { role: roleOf(board.squares[from]), from, to, captured: board.capturedRole(move), victim };
}

/** The position, and the same with the other side to move, which is how threats and plans are told. */
function eitherToMove(fen: string): Board[] {
  const passed = parseFen(fen);
  passed.turn = opposite(passed.turn);
  passed.enPassant = NO_SQUARE;
  return [parseFen(fen), passed];
}

export class Readings {
  readonly before: Board;
  /** By square, a bit for each piece that stands there in some position. */
  private readonly occupants = new Uint16Array(64);
  private readonly positions = new Set<string>();
  private readonly roots: string[];
  private latest: string[] = [];
  private allPlays?: Play[];

  constructor(fen: string, wrongMove: string) {
    this.before = parseFen(fen);
    const after = parseFen(fen);
    after.make(parseUci(after, wrongMove));
    this.roots = [this.add(this.before), this.add(after)];
  }

  /** Plays a named move wherever it is legal: after the last one named, and before and after the mistake. */
  follow(find: (board: Board) => Move): Play[] {
    const plays: Play[] = [];
    const reached = new Set<string>();
    for (const board of [...this.latest, ...this.roots].flatMap(eitherToMove)) {
      const move = find(board);
      if (move === NO_MOVE || board.capturedRole(move) === KING) continue;
      plays.push(playOf(board, move));
      board.make(move);
      reached.add(this.add(board));
    }
    if (reached.size > 0) this.latest = [...reached].slice(0, MAX_LINES);
    return plays;
  }

  holds(square: Square, role: Role, colours: readonly Colour[]): boolean {
    return colours.some((colour) => this.occupants[square] & (1 << pieceOf(colour, role)));
  }

  has(role: Role, colours: readonly Colour[]): boolean {
    return this.occupants.some((_, square) => this.holds(square, role, colours));
  }

  /** What either side can play in any position. To be asked once every named move has been followed. */
  plays(): Play[] {
    if (this.allPlays) return this.allPlays;
    const distinct = new Map<number, Play>();
    for (const fen of this.positions) {
      for (const board of eitherToMove(fen)) {
        for (const move of legalMoves(board)) {
          const play = playOf(board, move);
          distinct.set((move * 8 + play.role) * 8 + play.captured, play);
        }
      }
    }
    this.allPlays = [...distinct.values()];
    return this.allPlays;
  }

  private add(board: Board): string {
    const { squares } = board;
    for (let square = 0; square < 64; square++) {
      if (squares[square] !== EMPTY) this.occupants[square] |= 1 << squares[square];
    }
    // A pass can leave a move number of 0, and no claim depends on the clocks.
    const fen = toFen(board).replace(/\d+ \d+$/, "0 1");
    this.positions.add(fen);
    return fen;
  }
}
