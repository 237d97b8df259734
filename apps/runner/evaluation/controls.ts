import type { Choice } from "../../../core/network/choice.ts";
import type { AnswerField, LearnerRecord, Prediction } from "../../../core/records.ts";
import type { Examination } from "./simulate.ts";

export interface Asked<Problem> {
  record: LearnerRecord<Problem>;
  /** The record's own, or what a control puts in its place. Empty for a single-turn record. */
  guidance: string;
}

/** Has every record answered, and each guided one again under both controls. */
export async function predictWithControls<Problem>(
  { records, shuffledGuidance }: Examination<Problem>,
  answerAll: (asked: Asked<Problem>[]) => Promise<(string | Choice)[]>,
): Promise<Prediction[]> {
  const asked: (Asked<Problem> & {
    prediction: Prediction;
    field: AnswerField;
  })[] = [];
  const predictions = records.map((record) => {
    const prediction: Prediction = { recordId: record.id, answer: "" };
    const other = shuffledGuidance.get(record.id);
    asked.push({ record, prediction, field: "answer", guidance: record.kind === "guided" ? record.guidance : "" });
    if (record.kind === "guided") asked.push({ record, prediction, field: "withoutGuidance", guidance: "" });
    if (other !== undefined) asked.push({ record, prediction, field: "withShuffledGuidance", guidance: other });
    return prediction;
  });
  const answers = await answerAll(asked);
  for (const [index, { record, prediction, field }] of asked.entries()) {
    const answer = answers[index];
    prediction[field] = typeof answer === "object" ? answer.best : answer;
    if (typeof answer === "object" && record.kind === "single")
      prediction.likelihood = answer.likelihoodOf(record.answer);
  }
  return predictions;
}
