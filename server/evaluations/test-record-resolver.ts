import { type LearnerRecord, type ScoredPrediction, targetOf } from "../../core/records.ts";
import { representatives } from "../comparison/comparison-service.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { type Connection, connectionType, PageArgs, pageOfArray } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Args, Ctx, ID, NULLABLE, Query, Resolver } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { typedProblem } from "./problems.ts";
import { StudentResult } from "./student-result.ts";
import { TestRecord, TestRecordFilter } from "./test-record.ts";

const TestRecordConnection = connectionType(TestRecord);

async function answeredRecords(
  { lab, loaders }: Context,
  experiment: Experiment,
  student: Student,
  protocol: string,
): Promise<TestRecord[]> {
  const results = await loaders.allBy(StudentResult, "studentId", student.id);
  const runs: { simulator: string; predictions: Map<string, ScoredPrediction> }[] = [];
  for (const run of representatives(await loaders.allBy(EvaluationRun, "experimentId", experiment.id), protocol)) {
    const result = results.find(({ runId }) => runId === run.id);
    const predictions = result?.predictions ? await readJsonLines<ScoredPrediction>(lab.files, result.predictions) : [];
    runs.push({ simulator: run.name, predictions: new Map(predictions.map((each) => [each.recordId, each])) });
  }
  const records = await readJsonLines<LearnerRecord<unknown>>(lab.files, student.test.file);
  const { domain } = found(await loaders.byId(Dataset, experiment.datasetId), "dataset");
  return records.map((record) => ({
    ...record,
    problem: typedProblem(domain, record.problem),
    key: record.id,
    kind: record.kind === "single" ? "SINGLE_TURN" : "GUIDED",
    target: targetOf(record),
    answers: runs.flatMap(({ simulator, predictions }) => {
      const prediction = predictions.get(record.id);
      return prediction ? [{ ...prediction, simulator, matches: prediction.score === 1 }] : [];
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
    @Arg("protocol", () => String, "The experiment's own unless given.", NULLABLE) protocol: string | null,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<TestRecord>> {
    const experiment = found(await context.loaders.byId(Experiment, experimentId), "experiment");
    const student = await context.loaders.byId(Student, studentId);
    const member = found(student?.datasetId === experiment.datasetId ? student : null, "student in this experiment");
    const records = await answeredRecords(context, experiment, member, protocol ?? experiment.protocol);
    return pageOfArray(
      records.filter((record) => passes(record, filter ?? {})),
      page,
    );
  }
}
