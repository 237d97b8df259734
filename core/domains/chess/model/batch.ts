/** Turns questions into the network's inputs: a row for each position, and under it a row for each candidate move. */
import { parseFen } from "../../../chess/fen.ts";
import { legalMoves } from "../../../chess/legal-moves.ts";
import type { Move } from "../../../chess/move.ts";
import { parseUci } from "../../../chess/notation.ts";
import { InputError } from "../../../input-error.ts";
import { Bags } from "../../../network/embedding.ts";
import { FeatureRows } from "../../../network/feature-rows.ts";
import type { Batch } from "../../../network/model.ts";
import { zeros } from "../../../network/tensor.ts";
import type { Random } from "../../../random.ts";
import type { Book } from "./book.ts";
import { mentionFeatures, readGuidance } from "./guidance-reader.ts";
import { MOVE_LAYOUT, writeMove } from "./move-features.ts";
import { POSITION_LAYOUT, writePosition } from "./position-features.ts";
import { Candidate, type Question, Situation } from "./situation.ts";

/** Added to the score of a padding row, and of the move that the student was told is wrong. */
const RULED_OUT = -1e4;

export interface Example {
  question: Question;
  /** The move to learn, in UCI. */
  target: string;
}

export interface Sampling {
  /** Moves scored for each position, the target included. */
  candidates: number;
  wordDropout: number;
  random: Random;
}

interface Encoding {
  poolBook: Book;
  /** Rows for each position. Those that its candidates do not fill are padding. */
  width: number;
  /** The places, among the legal moves, of those to be scored. */
  choose(situation: Situation, row: number): number[];
  knowsWord(): boolean;
}

function encode(questions: Question[], { poolBook, width, choose, knowsWord }: Encoding): Batch {
  const count = questions.length;
  const positions = new FeatureRows(POSITION_LAYOUT, count);
  const moves = new FeatureRows(MOVE_LAYOUT, count * width);
  const words = new Bags();
  const mask = zeros([count, width, 1]);
  const candidate = new Candidate();
  for (const [row, question] of questions.entries()) {
    // One at a time: a whole batch of situations would outlive the young heap and pile up as garbage.
    const situation = new Situation(question, poolBook);
    const chosen = choose(situation, row);
    const reading = readGuidance(question.mistake?.guidance, situation, knowsWord);
    for (const word of reading.words) words.add(word);
    words.close();
    writePosition(positions, situation);
    for (const [column, index] of chosen.entries()) {
      candidate.examine(situation, situation.legal[index]);
      writeMove(moves, situation, candidate, index, mentionFeatures(reading, situation, candidate));
      if (candidate.move === situation.wrongMove) mask.data[row * width + column] = RULED_OUT;
    }
    for (let column = chosen.length; column < width; column++) {
      moves.skipRow();
      mask.data[row * width + column] = RULED_OUT;
    }
  }
  return {
    inputs: {
      positionFacts: { shape: [count, 1, POSITION_LAYOUT.numbers], data: positions.numbers },
      moveFacts: { shape: [count, width, MOVE_LAYOUT.numbers], data: moves.numbers },
      mask,
    },
    bags: {
      positionTable: { shape: [count, 1], bags: positions.bags },
      wordTable: { shape: [count, 1], bags: words },
      moveTable: { shape: [count, width], bags: moves.bags },
    },
  };
}

/** Every legal move is a candidate, in the order of `legal`. */
export function answeringBatch(questions: Question[], poolBook: Book): { batch: Batch; legal: Move[][] } {
  const legal = questions.map(({ problem }) => legalMoves(parseFen(problem.fen)));
  const batch = encode(questions, {
    poolBook,
    width: Math.max(...legal.map((moves) => moves.length)),
    choose: (situation) => [...situation.legal.keys()],
    knowsWord: () => true,
  });
  return { batch, legal };
}

/**
 * The candidates are the target and a uniform sample of the other moves. A softmax over such a sample has the same
 * optimum as one over all moves, at a fraction of the cost.
 */
export function trainingBatch(examples: Example[], poolBook: Book, sampling: Sampling): Batch {
  const { candidates, wordDropout, random } = sampling;
  const choose = ({ board, legal, question }: Situation, row: number): number[] => {
    const { target } = examples[row];
    const played = legal.indexOf(parseUci(board, target));
    if (played < 0) throw new InputError(`The answer ${target} is not a legal move in ${question.problem.fen}`);
    const others = random.shuffle(legal.map((_, index) => index).toSpliced(played, 1));
    return [played, ...others.slice(0, candidates - 1)];
  };
  const questions = examples.map(({ question }) => question);
  const knowsWord = (): boolean => random.next() >= wordDropout;
  const { inputs, bags } = encode(questions, { poolBook, width: candidates, choose, knowsWord });
  const target = zeros(inputs.mask.shape);
  for (let row = 0; row < examples.length; row++) target.data[row * candidates] = 1 / examples.length;
  return { inputs: { ...inputs, target }, bags };
}
