/** What the files of a study are read into. `place` is for messages, such as "ratings.csv, row 12". */
import type { Scores } from "./rubric.ts";

export interface TutorResponse {
  place: string;
  /** Null where the file has no such column. */
  condition: string | null;
  /** The file's own name for the position, if it has one. */
  positionId: string | null;
  /** Six fields, as `toFen` writes them. */
  fen: string;
  /** Legal in `fen`, in UCI notation. So is `betterMove`. */
  wrongMove: string;
  betterMove: string | null;
  mode: string | null;
  guidance: string;
}

/** It names its position by `positionId`, by `fen` and `wrongMove`, or by both. */
export interface OutsideRating {
  place: string;
  rater: string;
  raterRating: number | null;
  condition: string;
  positionId: string | null;
  fen: string | null;
  wrongMove: string | null;
  /** A value for every scale of the rubric, within its range. */
  scores: Scores;
  comment: string;
  seconds: number | null;
}
