import type { Reply } from "../../../core/endpoints/account.ts";
import type { Completion } from "./send.ts";

/** Open models on a server without a reasoning parser think aloud, between these tags. */
const THINKING = /^\s*<think>[\s\S]*?(?:<\/think>|$)/;

/** `mustFinish` is false where a model that merely talks past its limit has still given its answer. */
export function readReply({ text, finishReason, isRefusal }: Completion, mustFinish: boolean): Reply {
  if (isRefusal) return { gap: "refused" };
  if (finishReason === "content_filter") return { gap: "filtered" };
  const isEmpty = text.replace(THINKING, "").trim() === "";
  if (finishReason === "length" && (mustFinish || isEmpty || THINKING.test(text))) return { gap: "truncated" };
  return isEmpty ? { gap: "empty" } : { text };
}

export const withoutThinking = (text: string): string => text.replace(THINKING, "").trim();
