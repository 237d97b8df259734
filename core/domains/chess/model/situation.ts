/** A problem set up on a board, and what each move would do to it. Features and the guidance reader look at these. */
import { listTargets, MAX_ATTACKS } from "../../../chess/attacks.ts";
import type { Board } from "../../../chess/board.ts";
import { parseFen } from "../../../chess/fen.ts";
import { isCheckmate, legalMoves } from "../../../chess/legal-moves.ts";
import { destinationOf, type Move, NO_MOVE, originOf, promotionOf } from "../../../chess/move.ts";
import { parseUci } from "../../../chess/notation.ts";
import { type Colour, EMPTY, PAWN, ROLE_VALUES, type Role, roleOf } from "../../../chess/pieces.ts";
import type { Square } from "../../../chess/squares.ts";
import type { ChessProblem } from "../problem.ts";
import { type Book, squaresOf } from "./book.ts";
import { Survey } from "./survey.ts";

/** All that a simulator is told. A record's mode and correction have no place here. */
export interface Question {
  problem: ChessProblem;
  /** The student's earlier games. */
  history: Book;
  /** The student's first answer, said to be wrong, and the tutor's words, which may be none. */
  mistake?: { wrongAnswer: string; guidance: string };
  /** For a simulator that has priors: their log-probability of each legal move. */
  prior?: Float32Array;
}

export class Situation {
  readonly board: Board;
  readonly mover: Colour;
  readonly legal: Move[];
  readonly survey = new Survey();
  /** `NO_MOVE` where there is none. */
  readonly ownLastMove: Move;
  readonly opponentsLastMove: Move;
  readonly opponentTook: boolean;
  readonly wrongMove: Move;
  /** By square: how many half-moves ago a piece last came to it, and last left it. 0 where none is known to have. */
  readonly enteredAgo = new Uint8Array(64);
  readonly leftAgo = new Uint8Array(64);
  /** For each cue of the pool's book and then of the student's: how often each legal move was played, and the sum. */
  readonly played: { counts: number[]; total: number }[];

  constructor(
    readonly question: Question,
    poolBook: Book,
  ) {
    const { problem, history, mistake } = question;
    this.board = parseFen(problem.fen);
    this.mover = this.board.turn;
    this.legal = legalMoves(this.board);
    const lastMoves = problem.lastMoves.map(squaresOf);
    for (const [index, move] of lastMoves.entries()) {
      this.enteredAgo[destinationOf(move)] = this.leftAgo[originOf(move)] = lastMoves.length - index;
    }
    this.ownLastMove = lastMoves.at(-2) ?? NO_MOVE;
    this.opponentsLastMove = lastMoves.at(-1) ?? NO_MOVE;
    this.opponentTook = /[a-z]$/.test(problem.taken ?? "");
    this.wrongMove = mistake ? parseUci(this.board, mistake.wrongAnswer) : NO_MOVE;
    this.played = [...poolBook.count(problem, this.legal), ...history.count(problem, this.legal)].map((counts) => ({
      counts,
      total: counts.reduce((total, count) => total + count, 0),
    }));
    this.survey.take(this.board);
  }
}

/** One legal move and its effects. A single instance is moved from candidate to candidate. */
export class Candidate {
  move: Move = NO_MOVE;
  from: Square = 0;
  to: Square = 0;
  role: Role = EMPTY;
  captured: Role = EMPTY;
  /** Material won, less what the moved piece then stands to lose. */
  exchange = 0;
  castles = false;
  checks = false;
  mates = false;
  /** The position after the move. */
  readonly survey = new Survey();
  /** The squares that the piece attacks or defends from its destination. */
  readonly targets = new Uint8Array(MAX_ATTACKS);
  targetCount = 0;

  examine({ board, mover, survey }: Situation, move: Move): void {
    this.move = move;
    this.from = originOf(move);
    this.to = destinationOf(move);
    this.role = roleOf(board.squares[this.from]);
    this.captured = board.capturedRole(move);
    this.castles = board.isCastling(move);
    board.make(move);
    this.survey.take(board, survey);
    this.targetCount = listTargets(board, this.to, this.targets);
    this.checks = this.survey.control.attackers(board.kings[board.turn], mover) > 0;
    this.mates = this.checks && isCheckmate(board);
    board.unmake();
    const promoted = ROLE_VALUES[promotionOf(move) || PAWN] - ROLE_VALUES[PAWN];
    this.exchange = ROLE_VALUES[this.captured] + promoted - this.survey.risk[this.to];
  }

  reaches(square: Square): boolean {
    for (let index = 0; index < this.targetCount; index++) if (this.targets[index] === square) return true;
    return false;
  }
}
