/** What a language model that we run ourselves is asked, whichever engine runs it. */
import type { ChatMessage } from "../chat.ts";

export interface Question {
  messages: ChatMessage[];
  maxTokens: number;
  repetitionPenalty: number;
  /** If given, nothing is decoded: the answer is the likeliest of these, each the better of "A" and " A". */
  choices?: string[];
}
