import type { GuidedRecord } from "../../records.ts";
import { DELETE } from "./fragments.ts";
import type { EssayProblem } from "./problem.ts";
import { hasWords, wordsOf } from "./words.ts";

/** Words up to this long, such as "the" and "with", turn up in any sentence. */
const COMMON_WORD_LENGTH = 4;
const SET_APART = /(?<![\p{L}\p{N}])["'“‘`*]+(.{1,200}?)["'”’`*]+(?![\p{L}\p{N}])/gu;
const ASKS_TO_DELETE = /\b(delet|remov|omit|drop|(leave|take|cross) (it |this |that )?out)/i;
const LEAD_INS = ["use", "write", "say", "add", "insert", "should be", "change it to", "replace it with"];

/** A short correction counts only where it is quoted, or follows words such as "write". */
export function statesAnswer({ correction }: GuidedRecord<EssayProblem>, guidance: string): boolean {
  if (correction === DELETE) return ASKS_TO_DELETE.test(guidance);
  const quoted = [...guidance.matchAll(SET_APART)].map(([, text]) => text);
  if (wordsOf(correction).length === 0) return quoted.includes(correction);
  if (correction.length > COMMON_WORD_LENGTH) return hasWords(guidance, correction);
  return (
    quoted.some((text) => hasWords(text, correction)) ||
    LEAD_INS.some((leadIn) => hasWords(guidance, `${leadIn} ${correction}`))
  );
}
