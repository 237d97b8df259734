/** The evaluation job: one simulator answers every student's test records, and one scorer judges the raw answers. */

import type { DomainRules } from "../../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import type { EvaluateInput, EvaluateResult, StudentFiles } from "../../../core/jobs/evaluation.ts";
import { Random } from "../../../core/random.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import { asTheAuthorsReport, scoreStudent } from "../../../core/scoring.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, writeJsonLines } from "../json-lines.ts";
import { markAnswers } from "./marker.ts";
import type { Simulate } from "./simulate.ts";
import { openSimulator } from "./simulators.ts";

/** For each guided record, the guidance of a random one about another mistake. Empty if all are about the same. */
function shuffledGuidance(
  rules: DomainRules<unknown>,
  records: LearnerRecord<unknown>[],
  random: Random,
): Map<string, string> {
  const guided = records.flatMap((record) =>
    record.kind === "guided" ? [{ record, mistake: rules.identity(record) }] : [],
  );
  if (guided.every(({ mistake }) => mistake === guided[0].mistake)) return new Map();
  return new Map(
    guided.map((own) => {
      let donor = own;
      while (donor.mistake === own.mistake) donor = random.pick(guided);
      return [own.record.id, donor.record.guidance];
    }),
  );
}

/** Each student's test records, to be asked for in order. The next student's are fetched and unpacked meanwhile. */
function readAhead(
  context: JobContext,
  students: StudentFiles[],
): (index: number) => Promise<LearnerRecord<unknown>[]> {
  let next: Promise<LearnerRecord<unknown>[]> | undefined;
  return (index) => {
    const current = next ?? readJsonLines(context, students[index].test);
    next = students[index + 1] && readJsonLines(context, students[index + 1].test);
    // Its failure is met when it is asked for.
    next?.catch(() => {});
    return current;
  };
}

export async function evaluate(input: EvaluateInput, context: JobContext): Promise<EvaluateResult> {
  const { domain, protocol, seed, students } = input;
  const rules = DOMAIN_RULES[domain];
  // Before the simulator, so that nobody pays for answers that cannot be scored.
  const checker = rules.textsToCheck && (await (await import("../checker/open-checker.ts")).openChecker());
  let simulate: Simulate<unknown> | undefined;
  try {
    simulate = await openSimulator(input, context);
    const results: EvaluateResult["students"] = [];
    const tests = readAhead(context, students);
    for (const [index, student] of students.entries()) {
      const phase = `Answering as student ${index + 1} of ${students.length}`;
      const progress = (fraction: number): Promise<void> =>
        context.progress((index + fraction) / students.length, phase);
      await progress(0);
      const records = await tests(index);
      const predictions = await simulate({
        student,
        records,
        progress,
        // Only when asked for: answers that were made elsewhere have no use for it.
        get shuffledGuidance() {
          return shuffledGuidance(rules, records, new Random(seed, `shuffled guidance ${index}`));
        },
      });
      const { marked, scored } = await markAnswers(rules, protocol, checker, records, predictions);
      results.push({
        studentId: student.id,
        predictions: (await writeJsonLines(context, scored)).file,
        scores: scoreStudent(marked),
      });
    }

    const measured = results.map(({ scores }) => scores);
    const reported = protocol === "authors-v1" ? asTheAuthorsReport(measured, domain) : measured;
    const answers = sum(measured.map((scores) => scores.singleTurnRecords + scores.guidedRecords));
    context.log(
      `Scored ${answers} answers under ${protocol}. Missing: ${sum(measured.map(({ missingAnswers }) => missingAnswers))}.`,
    );
    return {
      checker: checker?.name ?? null,
      students: results.map((result, index) => ({ ...result, scores: reported[index] })),
    };
  } finally {
    await simulate?.close?.();
    await checker?.close();
  }
}
