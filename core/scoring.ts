/** One scorer for every simulator: from raw answers to a student's fidelity and responsiveness. */
import type { StudentScores } from "./jobs/evaluation.ts";
import { type GuidedRecord, type LearnerRecord, type Prediction, targetOf } from "./records.ts";

/** The answer must be the target, apart from case and surrounding space. */
export function matchesTarget(record: LearnerRecord<unknown>, answer: string): boolean {
  return answer.trim().toLowerCase() === targetOf(record).trim().toLowerCase();
}

/** A record without an answer is a miss. A control that was run on none of the records is null. */
export function scoreStudent(records: LearnerRecord<unknown>[], predictions: Prediction[]): StudentScores {
  const byRecord = new Map(predictions.map((prediction) => [prediction.recordId, prediction]));
  const hitRate = (among: LearnerRecord<unknown>[], field: keyof Prediction = "answer"): number =>
    among.filter((record) => matchesTarget(record, byRecord.get(record.id)?.[field] ?? "")).length / among.length;
  const share = (among: LearnerRecord<unknown>[]): number | null => (among.length === 0 ? null : hitRate(among));

  const single = records.filter((record) => record.kind === "single");
  const guided = records.filter((record): record is GuidedRecord<unknown> => record.kind === "guided");
  const control = (field: keyof Prediction): number | null =>
    guided.some(({ id }) => byRecord.get(id)?.[field] !== undefined) ? hitRate(guided, field) : null;

  return {
    singleTurnRecords: single.length,
    guidedRecords: guided.length,
    fidelity: share(single),
    responsiveness: share(guided),
    answerStated: share(guided.filter((record) => record.statesAnswer)),
    answerWithheld: share(guided.filter((record) => !record.statesAnswer)),
    noGuidance: control("withoutGuidance"),
    shuffledGuidance: control("withShuffledGuidance"),
    modes: [...new Set(guided.map((record) => record.mode))].sort().map((mode) => {
      const inMode = guided.filter((record) => record.mode === mode);
      return { mode, records: inMode.length, responsiveness: hitRate(inMode) };
    }),
  };
}
