/** The mistakes in a record file, one for each position, in an order that depends on the positions alone. */
import { createHash } from "node:crypto";
import { toFen } from "../../../../core/chess/fen.ts";
import { parseLegalFen } from "../../../../core/chess/legal-position.ts";
import { NO_MOVE, toUci } from "../../../../core/chess/move.ts";
import { parseUci } from "../../../../core/chess/notation.ts";
import type { ChessRecord } from "../../../../core/domains/chess/problem.ts";
import { InputError } from "../../../../core/input-error.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { positionOf } from "../../../../core/tutoring/mistakes.ts";
import type { JobContext } from "../../job-context.ts";
import { streamJsonLines } from "../../json-lines.ts";

/** Its id is a hash of its position. */
export type Candidate = Omit<Episode, "centipawns">;

const ID_CHARACTERS = 16;
/** A file with more mistakes is read once for each page, so that memory does not grow with it. */
const PAGE_SIZE = 50_000;

export async function* candidatesIn(
  context: JobContext,
  file: FileRef,
  studentId: string | null,
  pageSize = PAGE_SIZE,
): AsyncGenerator<Candidate> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    let page = new Map<string, Candidate>();
    for await (const records of streamJsonLines<ChessRecord>(context, file)) {
      for (const record of records) {
        if (record.kind !== "guided") continue;
        const { problem, wrongAnswer } = record;
        const id = createHash("sha256").update(positionOf(problem.fen)).digest("hex").slice(0, ID_CHARACTERS);
        if (id > after && !page.has(id)) page.set(id, { id, problem, wrongMove: wrongAnswer, studentId });
        if (page.size > 2 * pageSize) page = new Map(firstOf(page, pageSize).map((kept) => [kept.id, kept]));
      }
    }
    const candidates = firstOf(page, pageSize);
    after = candidates[pageSize - 1]?.id;
    page.clear();
    yield* candidates;
  }
}

function firstOf(page: Map<string, Candidate>, count: number): Candidate[] {
  return [...page.values()].sort((one, other) => (one.id < other.id ? -1 : 1)).slice(0, count);
}

/** In our own notation, or null if the position or the move is illegal, as one that came in a conversation can be. */
export function playable(candidate: Candidate): Candidate | null {
  try {
    const board = parseLegalFen(candidate.problem.fen);
    const move = parseUci(board, candidate.wrongMove);
    if (move === NO_MOVE) return null;
    return { ...candidate, problem: { ...candidate.problem, fen: toFen(board) }, wrongMove: toUci(move) };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
