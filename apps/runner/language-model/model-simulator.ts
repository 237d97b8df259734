import type { DomainRules } from "../../../core/domains/domain.ts";
import type { ModelSpec } from "../../../core/language-models/model-spec.ts";
import { questionFor } from "../../../core/language-models/questions.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import { predictWithControls } from "../evaluation/controls.ts";
import type { Simulate } from "../evaluation/simulate.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines } from "../json-lines.ts";
import { openTorch } from "./torch-answerer.ts";

export async function openModel<Problem>(
  { baseModel, needsAdapter, showsProfile, onnx }: ModelSpec,
  rules: DomainRules<Problem>,
  context: JobContext,
): Promise<Simulate<Problem>> {
  const answerer = onnx
    ? await (await import("../serving/onnx-answerer.ts")).openOnnx(onnx, context)
    : await openTorch(baseModel, context);

  const simulate: Simulate<Problem> = async (examination) => {
    const { student, progress } = examination;
    if (needsAdapter && !student.adapter) {
      context.log(`There is no adapter to answer as ${student.pseudonym}.`);
      return [];
    }
    const profile = rules.profile(
      showsProfile ? await readJsonLines<LearnerRecord<Problem>>(context, student.train) : [],
    );
    return predictWithControls(examination, (asked) => {
      const questions = asked.map(({ record, guidance }) => {
        const isControl = record.kind === "guided" && guidance !== record.guidance;
        return questionFor(rules, record, profile, isControl ? guidance : undefined);
      });
      return answerer.answer(student.adapter, questions, progress);
    });
  };
  return Object.assign(simulate, { close: () => answerer.close() });
}
