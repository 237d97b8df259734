/** One scorer for every simulator: from the worth of each answer to a student's fidelity and responsiveness. */
import { groupBy } from "./collections.ts";
import { type FidelityPart, PART_NAMES } from "./fidelity-parts.ts";
import type { StudentScores } from "./jobs/evaluation.ts";
import type { AnswerField, Domain, GuidedRecord, LearnerRecord, Likelihood } from "./records.ts";
import { mean } from "./statistics/descriptive.ts";

/** A record with the worth of each answer to it. Undefined is an answer that is missing, or was not asked for. */
export interface Marked<Kind = LearnerRecord<unknown>> {
  record: Kind;
  answer?: number;
  withoutGuidance?: number;
  withShuffledGuidance?: number;
  likelihood?: Likelihood;
  parts?: FidelityPart[];
}

function meanOf(marked: Marked[], which: AnswerField = "answer"): number | null {
  const worths = marked.map((each) => each[which]).filter((worth) => worth !== undefined);
  return worths.length === 0 ? null : mean(worths);
}

/** A missing answer is counted as missing, and is in no mean. An unreadable one is worth 0, and is in them all. */
export function scoreStudent(marked: Marked[]): StudentScores {
  const answered = marked.filter(({ answer }) => answer !== undefined);
  const single = answered.filter(({ record }) => record.kind === "single");
  const guided = answered.filter((each): each is Marked<GuidedRecord<unknown>> => each.record.kind === "guided");
  const modes = [...groupBy(guided, ({ record }) => record.mode)].sort(([one], [other]) => (one < other ? -1 : 1));
  const likelihoods = single.flatMap(({ likelihood }) => likelihood ?? []);
  const isWeighed = single.length > 0 && likelihoods.length === single.length;
  return {
    singleTurnRecords: single.length,
    guidedRecords: guided.length,
    missingAnswers: marked.length - answered.length,
    fidelity: meanOf(single),
    topThree: isWeighed ? mean(likelihoods.map(({ rank }) => Number(rank <= 3))) : null,
    logLikelihood: isWeighed ? mean(likelihoods.map(({ logProbability }) => logProbability)) : null,
    breakdown: PART_NAMES.flatMap((part) => {
      const some = single.filter(({ parts }) => parts?.includes(part));
      const fidelity = meanOf(some);
      return fidelity === null ? [] : [{ part, records: some.length, fidelity }];
    }),
    responsiveness: meanOf(guided),
    answerStated: meanOf(guided.filter(({ record }) => record.statesAnswer)),
    answerWithheld: meanOf(guided.filter(({ record }) => !record.statesAnswer)),
    noGuidance: meanOf(guided, "withoutGuidance"),
    shuffledGuidance: meanOf(guided, "withShuffledGuidance"),
    modes: modes.map(([mode, some]) => ({ mode, records: some.length, responsiveness: meanOf(some) ?? 0 })),
  };
}

/** Python's `round`. `toFixed` differs only on an exact tie, such as 1/32, which Python takes to the even digit. */
function rounded(value: number, decimals: number): number {
  const isTie = (value * 2 ** (decimals + 1)) % 2 === 1;
  const scale = 10 ** decimals;
  return isTie ? (2 * Math.round((value * scale) / 2)) / scale : Number(value.toFixed(decimals));
}

/** The authors give 0 to a student with no record of a kind that others have, and round before they average. */
export function asTheAuthorsReport(students: StudentScores[], domain: Domain): StudentScores[] {
  const report = (metric: "fidelity" | "responsiveness"): ((scores: StudentScores) => number | null) => {
    const isMeasured = students.some((scores) => scores[metric] !== null);
    return (scores) => {
      const score = scores[metric] ?? (isMeasured && scores.missingAnswers === 0 ? 0 : null);
      return score !== null && domain === "math" ? rounded(score, 4) : score;
    };
  };
  const [fidelity, responsiveness] = [report("fidelity"), report("responsiveness")];
  return students.map((scores) => ({
    ...scores,
    fidelity: fidelity(scores),
    responsiveness: responsiveness(scores),
    modes: scores.modes.map((mode) => ({ ...mode, responsiveness: rounded(mode.responsiveness, 6) })),
  }));
}
