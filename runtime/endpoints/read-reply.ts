import { withoutThinking } from "../../core/chat.ts";
import type { Reply } from "../../core/endpoints/account.ts";
import { likeliest, spellingsOf } from "../../core/serving/decoding.ts";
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

/** As from our own engines, whatever a tuned model says is its answer, be it empty or cut short. */
export function readTunedReply({ text, candidates }: Completion, choices: string[] = []): Reply {
  const scores = choices.map((choice) =>
    Math.max(...candidates.filter(({ token }) => spellingsOf(choice).includes(token)).map(({ logprob }) => logprob)),
  );
  return { text: scores.some(Number.isFinite) ? choices[likeliest(scores)] : text };
}
