/** The board as a vision model sees it. Even the coordinates are outlines, so that no machine needs a font. */
import * as icons from "@mdi/js";
import { createCanvas, Path2D } from "@napi-rs/canvas";
import { parseFen } from "../../../../core/chess/fen.ts";
import { colourOf, EMPTY, roleOf, WHITE } from "../../../../core/chess/pieces.ts";
import { fileOf, parseSquare, rankOf } from "../../../../core/chess/squares.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";

const OUTLINES = new Map<string, unknown>(Object.entries(icons));
const outline = (name: string): Path2D => new Path2D(OUTLINES.get(`mdi${name}`) as string);
const PIECES = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"].map((role) => outline(`Chess${role}`));
const FILES = [..."ABCDEFGH"].map((letter) => outline(`Alpha${letter}`));
const RANKS = [..."12345678"].map((digit) => outline(`Numeric${digit}`));
/** The side of an icon, and of a square. */
const UNIT = 24;
const SQUARES = ["#a9b6cb", "#eceff4"];
const MISTAKE_SQUARES = ["#e08c8c", "#f5b5b5"];

/** A PNG with White at the bottom, and the squares of the mistake in red. */
export function drawBoard({ problem, wrongMove }: Episode, maxPixels: number): Promise<Buffer> {
  const side = 8 * Math.floor(Math.sqrt(maxPixels) / 8);
  const canvas = createCanvas(side, side);
  const pen = canvas.getContext("2d");
  const scale = side / 8 / UNIT;
  const mistake = [parseSquare(wrongMove), parseSquare(wrongMove, 2)];

  for (const [square, piece] of parseFen(problem.fen).squares.entries()) {
    const [file, rank] = [fileOf(square), rankOf(square)];
    const place = (size: number, left: number, top: number, colour: string): void => {
      pen.setTransform(scale * size, 0, 0, scale * size, ((file + left) * side) / 8, ((7 - rank + top) * side) / 8);
      pen.fillStyle = colour;
    };
    place(1, 0, 0, (mistake.includes(square) ? MISTAKE_SQUARES : SQUARES)[(file + rank) % 2]);
    pen.fillRect(0, 0, UNIT, UNIT);
    place(0.4, 0.7, 0.68, "black");
    if (rank === 0) pen.fill(FILES[file]);
    place(0.4, -0.11, -0.08, "black");
    if (file === 0) pen.fill(RANKS[rank]);
    if (piece === EMPTY) continue;
    place(0.84, 0.08, 0.08, colourOf(piece) === WHITE ? "white" : "black");
    pen.fill(PIECES[roleOf(piece) - 1]);
    pen.stroke(PIECES[roleOf(piece) - 1]);
  }
  return canvas.encode("png");
}
