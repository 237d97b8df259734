/** What the compact tutor knows of a mistake: the better moves, and the true things that it could say of each. */
import type { Board } from "../../chess/board.ts";
import { parseFen } from "../../chess/fen.ts";
import { legalMoves } from "../../chess/legal-moves.ts";
import { type Move, originOf, toUci } from "../../chess/move.ts";
import { parseUci } from "../../chess/notation.ts";
import { type Role, roleOf } from "../../chess/pieces.ts";
import { type Clue, cluesOf } from "../../domains/chess/guidance/clues.ts";
import { factsOf, type MistakeFacts } from "../../domains/chess/guidance/guidance.ts";
import { type Episode, rankedMoves } from "../episode.ts";

/** As many as a language-model tutor is shown, and the most that any decision offers. */
export const MAX_OPTIONS = 10;
const GAIN_SCALE = 500;

interface DescribedMove {
  /** What it gains over the mistake, from -1 to 1. */
  gain: number;
  clues: Clue[];
}

export interface Goal extends DescribedMove {
  /** 0 for the best move. */
  rank: number;
  role: Role;
  movesMistakenPiece: boolean;
  facts: MistakeFacts;
  /** The same piece's other moves, with which a hint could be confused. */
  rivals: DescribedMove[];
}

export interface Briefing {
  episode: Episode;
  /** Best first. Each is better than the mistake. */
  goals: Goal[];
}

function describer(board: Board, { centipawns, wrongMove }: Episode): (move: Move) => DescribedMove {
  const described = new Map<Move, DescribedMove>();
  return (move) => {
    const gain = Math.tanh((centipawns[toUci(move)] - centipawns[wrongMove]) / GAIN_SCALE);
    const description = described.get(move) ?? { gain, clues: cluesOf(board, move) };
    described.set(move, description);
    return description;
  };
}

export function briefingOf(episode: Episode): Briefing {
  const { problem, wrongMove, centipawns } = episode;
  const board = parseFen(problem.fen);
  const wrong = parseUci(board, wrongMove);
  const others = legalMoves(board).filter((move) => move !== wrong);
  const describe = describer(board, episode);
  const better = rankedMoves(episode).filter((move) => centipawns[move] > centipawns[wrongMove]);
  const goals = better.slice(0, MAX_OPTIONS).map((uci, rank): Goal => {
    const move = parseUci(board, uci);
    return {
      ...describe(move),
      rank,
      role: roleOf(board.squares[originOf(move)]),
      movesMistakenPiece: originOf(move) === originOf(wrong),
      facts: factsOf(board, wrong, move),
      rivals: others.filter((other) => other !== move && originOf(other) === originOf(move)).map(describe),
    };
  });
  return { episode, goals };
}
