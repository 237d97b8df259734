import type { ChessRecord } from "../../core/domains/chess/problem.ts";
import { type Prediction, targetOf } from "../../core/records.ts";
import { matchesTarget } from "../../core/scoring.ts";
import { Experiment } from "../experiments/experiment.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { type Connection, connectionType, PageArgs, pageOfArray } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Args, Ctx, ID, NULLABLE, Query, Resolver } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { StudentResult } from "./student-result.ts";
import { TestRecord, TestRecordFilter } from "./test-record.ts";

const TestRecordConnection = connectionType(TestRecord);

async function answeredRecords(
  { lab, loaders }: Context,
  experiment: Experiment,
  student: Student,
): Promise<TestRecord[]> {
  const results = await loaders.allBy(StudentResult, "studentId", student.id);
  const runs: { simulator: string; predictions: Map<string, Prediction> }[] = [];
  for (const run of await loaders.allBy(EvaluationRun, "experimentId", experiment.id)) {
    const result = results.find(({ runId }) => runId === run.id);
    const predictions = result ? await readJsonLines<Prediction>(lab.files, result.predictions) : [];
    runs.push({ simulator: run.name, predictions: new Map(predictions.map((each) => [each.recordId, each])) });
  }
  const records = await readJsonLines<ChessRecord>(lab.files, student.test.file);
  return records.map((record) => ({
    ...record,
    key: record.id,
    kind: record.kind === "single" ? "SINGLE_TURN" : "GUIDED",
    target: targetOf(record),
    answers: runs.flatMap(({ simulator, predictions }) => {
      const prediction = predictions.get(record.id);
      return prediction ? [{ ...prediction, simulator, matches: matchesTarget(record, prediction.answer) }] : [];
    }),
  }));
}

function passes(
  record: TestRecord,
  { kind, mode, search, matchedBy, missedBy, disagreement }: TestRecordFilter,
): boolean {
  const outcomeOf = (name: string): boolean | undefined =>
    record.answers.find(({ simulator }) => simulator === name)?.matches;
  const differ = record.answers.some(({ answer }) => answer !== record.answers[0].answer);
  return (
    (!kind || record.kind === kind) &&
    (!mode || record.mode === mode) &&
    (!search || (record.guidance ?? "").toLowerCase().includes(search.toLowerCase())) &&
    (!matchedBy || outcomeOf(matchedBy) === true) &&
    (!missedBy || outcomeOf(missedBy) === false) &&
    differ === (disagreement ?? differ)
  );
}

@Resolver()
export class TestRecordResolver {
  @Query(READERS, () => TestRecordConnection, "One student's test records in order, with every simulator's answer.")
  async testRecords(
    @Ctx() context: Context,
    @Arg("experimentId", () => ID, "Whose simulators answer.") experimentId: string,
    @Arg("studentId", () => ID, "A student of that experiment's dataset.") studentId: string,
    @Arg("filter", () => TestRecordFilter, "Which records to list.", NULLABLE) filter: TestRecordFilter | null,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<TestRecord>> {
    const experiment = found(await context.loaders.byId(Experiment, experimentId), "experiment");
    const student = await context.loaders.byId(Student, studentId);
    const member = found(student?.datasetId === experiment.datasetId ? student : null, "student in this experiment");
    const records = await answeredRecords(context, experiment, member);
    return pageOfArray(
      records.filter((record) => passes(record, filter ?? {})),
      page,
    );
  }
}
