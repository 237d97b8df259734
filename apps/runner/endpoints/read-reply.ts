import { withoutThinking } from "../../../core/chat.ts";
import type { Reply } from "../../../core/endpoints/account.ts";
import type { Completion } from "./send.ts";

/** `mustFinish` is false where a model that merely talks past its limit has still given its answer. */
export function readReply({ text, finishReason, isRefusal }: Completion, mustFinish: boolean): Reply {
  if (isRefusal) return { gap: "refused" };
  if (finishReason === "content_filter") return { gap: "filtered" };
  const said = withoutThinking(text);
  const thoughtAloud = said !== text.trim();
  if (finishReason === "length" && (mustFinish || thoughtAloud || !said)) return { gap: "truncated" };
  return said ? { text } : { gap: "empty" };
}
