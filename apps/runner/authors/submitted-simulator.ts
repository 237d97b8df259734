/** A simulator whose answers were made elsewhere, and arrive as files. */

import { studentFinder } from "../../../core/authors/student-finder.ts";
import type { SubmittedSpec } from "../../../core/authors/submitted-spec.ts";
import { listed } from "../../../core/collections.ts";
import { InputError, quote } from "../../../core/input-error.ts";
import type { StudentFiles } from "../../../core/jobs/evaluation.ts";
import type { Prediction } from "../../../core/records.ts";
import { holdsRawAnswers, type RawAnswers, readRawAnswers } from "../../../formats/authors/raw-answers.ts";
import { type PredictionRow, readPredictions } from "../../../formats/predictions.ts";
import type { Simulate } from "../evaluation/simulate.ts";
import type { JobContext } from "../job-context.ts";
import { joinRawAnswers } from "./join-raw-answers.ts";

interface Submission {
  rows: Omit<PredictionRow, "student">[];
  raw: RawAnswers[];
}

export async function openSubmitted(
  spec: SubmittedSpec,
  students: StudentFiles[],
  context: JobContext,
): Promise<Simulate<unknown>> {
  const findStudent = studentFinder(students);
  const submissions = new Map<string, Submission>();
  const submissionOf = (name: string, place: string): Submission => {
    const { id } = findStudent(name, place);
    const submission = submissions.get(id) ?? { rows: [], raw: [] };
    submissions.set(id, submission);
    return submission;
  };

  for (const { name, file } of spec.files) {
    await context.progress(0, "Reading the answers");
    const source = { name, open: () => context.read(file) };
    if (await holdsRawAnswers(source)) {
      for await (const raw of readRawAnswers(source)) submissionOf(raw.student, raw.fileName).raw.push(raw);
    } else {
      await readPredictions(source, (row) => submissionOf(row.student, row.place).rows.push(row));
    }
  }
  if (submissions.size === 0)
    throw new InputError(`There are no answers in ${listed(spec.files.map(({ name }) => name))}`);

  return async ({ student, records }) => {
    const { rows = [], raw = [] } = submissions.get(student.id) ?? {};
    const answeredAt = new Map(records.map(({ id }) => [id, ""]));
    const predictions: Prediction[] = [];
    for (const { place, prediction } of rows.concat(...raw.map((answers) => joinRawAnswers(answers, records)))) {
      const earlier = answeredAt.get(prediction.recordId);
      if (earlier !== "") {
        const cause = earlier ? `was already answered in ${earlier}` : "is not among the student's test records";
        throw new InputError(`${place}: record ${quote(prediction.recordId)} ${cause}`);
      }
      answeredAt.set(prediction.recordId, place);
      predictions.push(prediction);
    }
    return predictions;
  };
}
