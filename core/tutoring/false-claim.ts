export const FALSE_CLAIM_KINDS = [
  "wrong_square",
  "wrong_piece",
  "wrong_color",
  "hallucinated_piece",
  "wrong_capture",
  "illegal_move",
] as const;
export type FalseClaimKind = (typeof FALSE_CLAIM_KINDS)[number];

/** Something that guidance says, and the board denies. */
export interface FalseClaim {
  kind: FalseClaimKind;
  /** The words at fault. */
  text: string;
  /** What is true instead, as a sentence. */
  explanation: string;
}
