import { Adapter } from "../adapters/adapter.ts";
import { Dataset } from "../datasets/dataset.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { Args, Ctx, FieldResolver, ID, IdArg, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { BY_CREATION, contains, defineList, equals, type ListArgs } from "../graphql/list.ts";
import { READERS } from "../users/role.ts";
import { Student } from "./student.ts";

const students = defineList(Student, {
  filters: {
    search: {
      type: () => String,
      description: "Text in the pseudonym, in any letter case. For leads, in the outside name too.",
      where: (text, context) => contains(["item.pseudonym", ...(forLeads(context, ["item.outsideName"]) ?? [])], text),
    },
    datasetId: equals("item.datasetId", () => ID, "Only those in this dataset."),
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    PSEUDONYM: { sql: "item.pseudonym", description: "By pseudonym." },
    RATING: { sql: "coalesce(item.rating, -1)", description: "By rating, the unrated lowest." },
    TRAIN_RECORDS: { sql: "CAST(item.train -> 'singleTurn' AS int)", description: "By single-turn training records." },
    TEST_RECORDS: { sql: "CAST(item.test -> 'singleTurn' AS int)", description: "By single-turn test records." },
  },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@Resolver(() => Student)
export class StudentResolver {
  @Query(READERS, () => students.Connection, "Students of all datasets.")
  students(@Ctx() context: Context, @Args(() => students.Args) args: ListArgs): Promise<Connection<Student>> {
    return students.page(context, args);
  }

  @Query(READERS, () => Student, "One student.", NULLABLE)
  student(@Ctx() { loaders }: Context, @IdArg("student") id: string): Promise<Student | null> {
    return loaders.byId(Student, id);
  }

  @FieldResolver(() => String, "Their name in the source files. Leads only.", NULLABLE)
  outsideName(@Root() student: Student, @Ctx() context: Context): string | null {
    return forLeads(context, student.outsideName);
  }

  @FieldResolver(() => Dataset, "The dataset that holds their records.")
  dataset(@Root() student: Student, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, student.datasetId);
  }

  @FieldResolver(() => [Adapter], "Their adapters, from every experiment.")
  adapters(@Root() student: Student, @Ctx() { loaders }: Context): Promise<Adapter[]> {
    return loaders.allBy(Adapter, "studentId", student.id);
  }

  @FieldResolver(() => [StudentResult], "How each evaluation run did on them.")
  results(@Root() student: Student, @Ctx() { loaders }: Context): Promise<StudentResult[]> {
    return loaders.allBy(StudentResult, "studentId", student.id);
  }
}
