/** What is known of one student: their records, and the profile that is made from those. */
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { type Domain, type LearnerRecord, targetOf } from "../../core/records.ts";
import { Dataset } from "../datasets/dataset.ts";
import { typedProblem } from "../evaluations/problems.ts";
import { RecordKind, TestRecord } from "../evaluations/test-record.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { type Connection, connectionType, PageArgs, pageOfArray } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  defineEnum,
  Field,
  FieldResolver,
  IdArg,
  InputType,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { READERS } from "../users/role.ts";
import { Student } from "./student.ts";
import { profileOf } from "./student-service.ts";

const SplitName = defineEnum("SplitName", "Which of a student's two sets a record is in.", {
  TRAIN: "What their adapter trains on.",
  TEST: "What nothing trains on.",
});
type SplitName = keyof typeof SplitName;

@ObjectType("One of a student's records.")
export class StudentRecord {
  @Field(() => SplitName, "Its set.")
  split!: SplitName;

  time!: Date | null;

  @Field(() => TestRecord, "The record. It has no `answers`: `testRecords` gives those.")
  record!: TestRecord;
}

@InputType("Conditions that must all hold.")
class StudentRecordFilter {
  @Field(() => SplitName, "Only records of this set.", NULLABLE)
  split?: SplitName | null;

  @Field(() => RecordKind, "Only records of this kind.", NULLABLE)
  kind?: RecordKind | null;

  @Field(() => String, "Text in the problem, an answer or the guidance, in any letter case.", NULLABLE)
  search?: string | null;
}

const StudentRecordConnection = connectionType(StudentRecord);

export function presentRecord(domain: Domain, split: SplitName, record: LearnerRecord<unknown>): StudentRecord {
  return {
    split,
    time: record.time === undefined ? null : new Date(record.time),
    record: {
      ...record,
      problem: typedProblem(domain, record.problem),
      key: record.id,
      kind: record.kind === "single" ? "SINGLE_TURN" : "GUIDED",
      target: targetOf(record),
      answers: [],
    },
  };
}

function holds(value: unknown, lowerCaseText: string): boolean {
  if (typeof value === "string") return value.toLowerCase().includes(lowerCaseText);
  return value instanceof Object && Object.values(value).some((each) => holds(each, lowerCaseText));
}

function passes({ record }: StudentRecord, { kind, search }: StudentRecordFilter): boolean {
  const { problem, target, wrongAnswer, guidance } = record;
  const isFound = !search || holds([problem, target, wrongAnswer, guidance], search.toLowerCase());
  return isFound && (!kind || record.kind === kind);
}

async function studentWithDomain({ loaders }: Context, id: string): Promise<[Student, Domain]> {
  const student = found(await loaders.byId(Student, id), "student");
  return [student, found(await loaders.byId(Dataset, student.datasetId), "dataset").domain];
}

/** The queries read files, so they are top-level fields, whose number is limited. */
@Resolver(() => StudentRecord)
export class StudentRecordResolver {
  @FieldResolver(() => Date, "When the student answered. Leads only, as it finds a game on its site.", NULLABLE)
  time(@Root() { time }: StudentRecord, @Ctx() context: Context): Date | null {
    return forLeads(context, time);
  }

  @Query(READERS, () => StudentRecordConnection, "One student's training records, and then their test records.")
  async studentRecords(
    @Ctx() context: Context,
    @IdArg("student", "studentId") studentId: string,
    @Arg("filter", () => StudentRecordFilter, "Which records to list.", NULLABLE) filter: StudentRecordFilter | null,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<StudentRecord>> {
    const [{ train, test }, domain] = await studentWithDomain(context, studentId);
    const sets = (filter?.split ? [filter.split] : Object.values(SplitName)).map(async (split) => {
      const { file } = split === "TRAIN" ? train : test;
      const records = await readJsonLines<LearnerRecord<unknown>>(context.lab.files, file);
      return records.map((record) => presentRecord(domain, split, record));
    });
    const records = (await Promise.all(sets)).flat();
    return pageOfArray(
      records.filter((record) => passes(record, filter ?? {})),
      page,
    );
  }

  @Query(READERS, () => String, "What a language model is told of a student. It is made from training records alone.")
  async studentProfile(@Ctx() context: Context, @IdArg("student", "studentId") studentId: string): Promise<string> {
    const [student, domain] = await studentWithDomain(context, studentId);
    return profileOf(context.lab, DOMAIN_RULES[domain], student);
  }
}
