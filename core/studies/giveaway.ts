export interface Giveaway {
  kind: "MODEL_NAME" | "MODE_TAG" | "CONDITION_NAME" | "MARKUP" | "SIGNATURE_PHRASE" | "LENGTH";
  /** The condition whose responses have it, or null where it is in a text that every annotator sees. */
  condition: string | null;
  excerpt: string;
  explanation: string;
  itemIds: string[];
}

export interface GuidanceItem {
  id: string;
  condition: string;
  guidance: string;
}

export interface ShownText {
  /** Such as "the instructions". */
  where: string;
  text: string;
}

export type ItemsByCondition = Map<string, GuidanceItem[]>;
