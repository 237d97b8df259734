import type { Scale, Scores } from "../../core/studies/rubric.ts";
import { type Cell, writeCsv } from "../tables/write-csv.ts";

export interface ExportedRating {
  rater: string;
  raterRating: number | null;
  /** Null for an attention check. */
  condition: string | null;
  positionId: string | null;
  fen: string;
  wrongMove: string;
  mode: string | null;
  guidance: string;
  status: "rated" | "skipped" | "check";
  /** Empty for a skipped item. */
  scores: Scores;
  misleadingSentences: string[];
  comment: string;
  skipReason: string | null;
  seconds: number | null;
  source: "measured" | "imported";
  submittedAt: Date | null;
}

/** `readRatings` and `readResponses` both read what this writes. */
export function writeRatingsCsv(rubric: Scale[], rows: ExportedRating[]): string {
  const columns = Object.entries<(rating: ExportedRating) => Cell>({
    rater: (rating) => rating.rater,
    rater_rating: (rating) => rating.raterRating,
    condition: (rating) => rating.condition,
    position: (rating) => rating.positionId,
    fen: (rating) => rating.fen,
    wrong_move: (rating) => rating.wrongMove,
    mode: (rating) => rating.mode,
    guidance_text: (rating) => rating.guidance,
    status: (rating) => rating.status,
    ...Object.fromEntries(
      rubric.map(({ key }) => [key, ({ scores }: ExportedRating) => (Object.hasOwn(scores, key) ? scores[key] : null)]),
    ),
    misleading_sentences: (rating) => rating.misleadingSentences.map((sentence) => sentence.trim()).join("\n"),
    comment: (rating) => rating.comment,
    skip_reason: (rating) => rating.skipReason,
    seconds: (rating) => rating.seconds,
    source: (rating) => rating.source,
    submitted_at: (rating) => rating.submittedAt?.toISOString() ?? null,
  });
  const header = columns.map(([name]) => name);
  return writeCsv([header, ...rows.map((rating) => columns.map(([, cellOf]) => cellOf(rating)))]);
}
