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
import { mentionFeatures, type Reading, readGuidance } from "./guidance-reader.ts";
import { MOVE_LAYOUT, writeMove } from "./move-features.ts";
import { POSITION_LAYOUT, writePosition } from "./position-features.ts";
import { PRIOR_FACTS, priorFacts } from "./prior-features.ts";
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
  read(guidance: string | undefined, situation: Situation): Reading;
}

/** Several tutors' words about one mistake share a board, and what each move does to it. */
function differInWordsAlone(one: Question, other: Question): boolean {
  return (
    one.problem === other.problem &&
    one.history === other.history &&
    one.mistake?.wrongAnswer === other.mistake?.wrongAnswer &&
    Boolean(one.mistake?.guidance) === Boolean(other.mistake?.guidance)
  );
}

function encode(questions: Question[], { poolBook, width, choose, read }: Encoding): Batch {
  const count = questions.length;
  const positions = new FeatureRows(POSITION_LAYOUT, count);
  const moves = new FeatureRows(MOVE_LAYOUT, count * width);
  const words = new Bags();
  const mask = zeros([count, width, 1]);
  const advice = zeros([count, width, PRIOR_FACTS]);
  const candidates = Array.from({ length: width }, () => new Candidate());
  let previous: Situation | undefined;
  for (const [row, question] of questions.entries()) {
    // One at a time: a whole batch of situations would outlive the young heap and pile up as garbage.
    const situation: Situation =
      previous && differInWordsAlone(previous.question, question) ? previous : new Situation(question, poolBook);
    const chosen = choose(situation, row);
    const reading = read(question.mistake?.guidance, situation);
    for (const word of reading.words) words.add(word);
    words.close();
    writePosition(positions, situation);
    if (question.prior) advice.data.set(priorFacts(question.prior, chosen), row * width * PRIOR_FACTS);
    for (const [column, index] of chosen.entries()) {
      const [candidate, move] = [candidates[column], situation.legal[index]];
      if (situation !== previous || candidate.move !== move) candidate.examine(situation, move);
      writeMove(moves, situation, candidate, index, mentionFeatures(reading, situation, candidate));
      if (candidate.move === situation.wrongMove) mask.data[row * width + column] = RULED_OUT;
    }
    for (let column = chosen.length; column < width; column++) {
      moves.skipRow();
      mask.data[row * width + column] = RULED_OUT;
    }
    previous = situation;
  }
  return {
    inputs: {
      positionFacts: { shape: [count, 1, POSITION_LAYOUT.numbers], data: positions.numbers },
      moveFacts: { shape: [count, width, MOVE_LAYOUT.numbers], data: moves.numbers },
      priorFacts: advice,
      mask,
    },
    bags: {
      positionTable: { shape: [count, 1], bags: positions.bags },
      wordTable: { shape: [count, 1], bags: words },
      moveTable: { shape: [count, width], bags: moves.bags },
    },
  };
}

/** A question as the simulator has taken it in. */
export interface Heard {
  situation: Situation;
  reading: Reading;
}

/** Every legal move is a candidate, in the order of `legal`. */
export function answeringBatch(
  questions: Question[],
  poolBook: Book,
): { batch: Batch; legal: Move[][]; heard: Heard[] } {
  const heard: Heard[] = [];
  const legal = questions.map(({ problem }) => legalMoves(parseFen(problem.fen)));
  const batch = encode(questions, {
    poolBook,
    width: Math.max(...legal.map((moves) => moves.length)),
    choose: (situation) => [...situation.legal.keys()],
    read(guidance, situation) {
      const reading = readGuidance(guidance, situation, () => true);
      heard.push({ situation, reading });
      return reading;
    },
  });
  return { batch, legal, heard };
}

/**
 * The candidates are the target and a uniform sample of the other moves. A softmax over such a sample has the same
 * optimum as one over all moves, at a fraction of the cost.
 */
export function trainingBatch(examples: Example[], poolBook: Book, sampling: Sampling): Batch {
  const { candidates, wordDropout, random } = sampling;
  const choose = ({ board, legal }: Situation, row: number): number[] => {
    const { question, target } = examples[row];
    const played = legal.indexOf(parseUci(board, target));
    if (played < 0) throw new InputError(`The answer ${target} is not a legal move in ${question.problem.fen}`);
    const others = random.shuffle(legal.map((_, index) => index).toSpliced(played, 1));
    return [played, ...others.slice(0, candidates - 1)];
  };
  const questions = examples.map(({ question }) => question);
  const read: Encoding["read"] = (guidance, situation) =>
    readGuidance(guidance, situation, () => random.next() >= wordDropout);
  const { inputs, bags } = encode(questions, { poolBook, width: candidates, choose, read });
  const target = zeros(inputs.mask.shape);
  for (let row = 0; row < examples.length; row++) target.data[row * candidates] = 1 / examples.length;
  return { inputs: { ...inputs, target }, bags };
}
