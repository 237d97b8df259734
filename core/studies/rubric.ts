import { z } from "zod";

const text = (max: number): z.ZodString => z.string().trim().min(1).max(max);
/** The columns that stand beside the scales' in the files of a study. */
const RESERVED_KEYS = new Set(
  `rater rater_rating condition position fen wrong_move better_move mode guidance_text status
   misleading_sentences comment skip_reason seconds source submitted_at`.split(/\s+/),
);

const scaleSchema = z
  .object({
    key: z
      .string()
      .regex(/^[a-z][a-z0-9_]{0,39}$/, "use up to 40 lower-case letters, digits and underscores")
      .refine((key) => !RESERVED_KEYS.has(key), "this is the name of another column in exports"),
    name: text(100),
    question: text(1000),
    /** MARKING is 1 where the rater marked no sentence as misleading, and otherwise 0. */
    kind: z.enum(["MARKING", "YES_NO", "POINTS"]),
    /** What each value means, from the lowest up. POINTS count from 1, and the others are 0 and 1. */
    anchors: z.array(text(300)).min(2).max(9),
  })
  .refine(({ kind, anchors }) => kind === "POINTS" || anchors.length === 2, "a yes-or-no scale has two anchors");
export type Scale = z.infer<typeof scaleSchema>;

export const rubricSchema = z
  .array(scaleSchema)
  .min(1)
  .max(12)
  .refine((scales) => new Set(scales.map(({ key }) => key)).size === scales.length, "two scales have the same key")
  .refine((scales) => scales.filter(({ kind }) => kind === "MARKING").length <= 1, "only one scale can mark sentences");

export function rangeOf({ kind, anchors }: Scale): [min: number, max: number] {
  return kind === "POINTS" ? [1, anchors.length] : [0, 1];
}

/** By scale key. */
export type Scores = Record<string, number>;
