/** Changes one thing in true guidance. The change may happen to be true too, so a checker gives the label. */
import type { Board } from "../../chess/board.ts";
import { colourOf, EMPTY, opposite, pieceOf, ROLE_LETTERS, ROLE_NAMES, roleOf } from "../../chess/pieces.ts";
import { parseSquare, SQUARE_NAMES } from "../../chess/squares.ts";
import type { Random } from "../../random.ts";

const ROLES = ROLE_NAMES.slice(1);
const PLACED = new RegExp(`\\b(?<word>\\w+) (?<role>${ROLES.join("|")}) on (?<square>[a-h][1-8])\\b`, "g");
const MOVE = /\b(?:[KQRBN][a-h1-8]?x?|[a-h]x|(?<=to ))[a-h][1-8]\b/g;
const CAPTURE = new RegExp(`\\b(?:capture|take) an? (?:enemy )?(?:${ROLES.join("|")})\\b`, "g");
const MOTION = /\b(?:advance|retreat|develop|(?:move|push|drop|slide) (?:forward|back|sideways))\b/g;

type Corruption = (text: string, board: Board, random: Random) => string;

function replaceOne(text: string, pattern: RegExp, random: Random, change: (match: RegExpExecArray) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const match = random.pick(matches);
  return text.slice(0, match.index) + change(match) + text.slice(match.index + match[0].length);
}

/** Gives a piece phrase another role or square, or leaves it alone where `choose` finds none. */
function replacePiece(choose: (board: Board, role: string, square: string) => [string, string][]): Corruption {
  return (text, board, random) =>
    replaceOne(text, PLACED, random, ({ 0: phrase, 1: word, 2: role, 3: square }) => {
      const choices = choose(board, role, square);
      return choices.length === 0 ? phrase : `${word} ${random.pick(choices).join(" on ")}`;
    });
}

const emptySquares = ({ squares }: Board): string[] => SQUARE_NAMES.filter((_, at) => squares[at] === EMPTY);

const CORRUPTIONS: Corruption[] = [
  replacePiece((board, role) => emptySquares(board).map((square) => [role, square])),
  replacePiece((_board, role, square) => ROLES.filter((other) => other !== role).map((other) => [other, square])),
  // A piece of the other side, where it really stands.
  replacePiece(({ squares }, _role, square) => {
    const side = opposite(colourOf(squares[parseSquare(square)]));
    return SQUARE_NAMES.flatMap((name, at): [string, string][] =>
      squares[at] !== EMPTY && colourOf(squares[at]) === side ? [[ROLE_NAMES[roleOf(squares[at])], name]] : [],
    );
  }),
  // A piece that the student no longer has.
  replacePiece((board) =>
    ROLES.filter((role) => !board.squares.includes(pieceOf(board.turn, ROLE_NAMES.indexOf(role)))).flatMap((role) =>
      emptySquares(board).map((square): [string, string] => [role, square]),
    ),
  ),
  (text, _board, random) =>
    replaceOne(text, text.match(CAPTURE) ? CAPTURE : MOTION, random, () => {
      return `${random.pick(["capture", "take"])} a ${random.pick(ROLES.slice(0, -1))}`;
    }),
  (text, _board, random) =>
    replaceOne(text, MOVE, random, ([move]) => {
      const changesPiece = /^[KQRBN]/.test(move) && random.below(2) === 0;
      return changesPiece
        ? random.pick(ROLE_LETTERS.slice(2)) + move.slice(1)
        : move.slice(0, -2) + random.pick(SQUARE_NAMES);
    }),
];

export function corrupt(text: string, board: Board, random: Random): string {
  for (const corruption of random.shuffle([...CORRUPTIONS])) {
    const changed = corruption(text, board, random);
    if (changed !== text) return changed;
  }
  return text;
}
