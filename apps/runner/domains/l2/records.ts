import { DELETE } from "../../../../core/domains/l2/fragments.ts";
import { guidanceFor, MODES } from "../../../../core/domains/l2/guidance.ts";
import type { EssayRecord } from "../../../../core/domains/l2/problem.ts";
import type { Edit, Essay } from "../../../../formats/l2/essay.ts";
import type { Learner } from "./learners.ts";

/** How much of the text is quoted on each side of an error. */
const CONTEXT_CHARACTERS = 80;

/** For each of these texts of a learner, one single-turn record, and a guided one for each error and mode. */
export function* recordsOf(learner: Learner, texts: Essay[]): Generator<EssayRecord> {
  for (const essay of texts) {
    const id = `${learner.rank + 1}.${learner.texts.lastIndexOf(essay) + 1}`;
    const problem = { topic: essay.topic, level: essay.level };
    const dated = essay.time === null ? {} : { time: essay.time };
    const answer = withLineFeeds(essay.text).trim();
    yield { id, kind: "single", problem, ...dated, answer };
    for (const [index, edit] of essay.edits.entries()) {
      const error = { ...excerpt(essay.text, edit), type: edit.type };
      const correction = edit.correction || DELETE;
      for (const mode of MODES) {
        yield {
          id: `${id}.${index + 1}.${mode}`,
          kind: "guided",
          problem: { ...problem, error },
          ...dated,
          wrongAnswer: answer,
          mode,
          ...guidanceFor(mode, edit.type, correction),
          correction,
        };
      }
    }
  }
}

/** The context ends at whole words. */
function excerpt(text: string, { start, end }: Edit): { before: string; wrong: string; after: string } {
  const [from, to] = [Math.max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS];
  const [before, after] = [text.slice(from, start), text.slice(end, to)];
  return {
    before: withLineFeeds(from > 0 ? before.replace(/^\S*/, "") : before).trimStart(),
    wrong: withLineFeeds(text.slice(start, end)).trim(),
    after: withLineFeeds(to < text.length ? after.replace(/\S*$/, "") : after).trimEnd(),
  };
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
