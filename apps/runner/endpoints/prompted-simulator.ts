import type { DomainRules } from "../../../core/domains/domain.ts";
import type { PromptedSpec } from "../../../core/endpoints/prompted-spec.ts";
import { studentPrompt } from "../../../core/endpoints/role-play.ts";
import { studentModels } from "../../../core/endpoints/served.ts";
import type { AnswerField, LearnerRecord, Prediction } from "../../../core/records.ts";
import type { Simulate } from "../evaluation/simulate.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines } from "../json-lines.ts";
import { Model } from "./model.ts";

export async function openPrompted<Problem>(
  spec: PromptedSpec,
  rules: DomainRules<Problem>,
  context: JobContext,
): Promise<Simulate<Problem>> {
  const model = await Model.open(context);
  const ownModels = studentModels(model.endpoint, spec.served);
  if (ownModels) await model.requireAdapters([...ownModels.values()]);

  return async ({ student, records, shuffledGuidance, progress }) => {
    const ownModel = ownModels?.get(student.id);
    if (ownModels && !ownModel) return [];
    const profile = rules.profile(await readJsonLines<LearnerRecord<Problem>>(context, student.train));
    const questions = records.flatMap((record) => {
      const guidances: [AnswerField, string | undefined][] = [["answer", undefined]];
      if (spec.controls && record.kind === "guided") {
        guidances.push(["withoutGuidance", ""]);
        if (shuffledGuidance.has(record.id)) guidances.push(["withShuffledGuidance", shuffledGuidance.get(record.id)]);
      }
      return guidances.map(([field, guidance]) => ({
        recordId: record.id,
        field,
        prompt: studentPrompt(rules, record, profile, { guidance, ownModel }),
      }));
    });
    const replies = await model.askAll(
      questions.map(({ prompt }) => prompt),
      progress,
    );

    const predictions = new Map<string, Prediction>();
    for (const [index, { recordId, field }] of questions.entries()) {
      const reply = replies[index];
      if ("gap" in reply) continue;
      const prediction = predictions.get(recordId);
      if (field === "answer") predictions.set(recordId, { recordId, answer: reply.text });
      else if (prediction) prediction[field] = reply.text;
    }
    return [...predictions.values()];
  };
}
