import { rankModes } from "../../core/comparison/mode-standings.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Args, Ctx, FieldResolver, ID, Query, Resolver, Root } from "../graphql/decorators.ts";
import { BY_CREATION, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { ModeStanding, StudentResult } from "./student-result.ts";

const results = defineList(StudentResult, {
  filters: {
    search: search(
      [
        `(SELECT pseudonym FROM students WHERE id = item."studentId")`,
        `(SELECT run.name || ' ' || experiments.name FROM evaluation_runs run
          JOIN experiments ON experiments.id = "experimentId" WHERE run.id = item."runId")`,
      ],
      "student's pseudonym, or the run's or the experiment's name",
    ),
    runId: equals("item.runId", () => ID, "Only those of this run."),
    studentId: equals("item.studentId", () => ID, "Only this student's."),
    experimentId: {
      type: () => ID,
      description: "Only those of this experiment's runs.",
      where: (id) => `item.runId IN (SELECT id FROM evaluation_runs WHERE "experimentId" = ${id})`,
    },
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    FIDELITY: { sql: "coalesce(item.fidelity, -1)", description: "By fidelity, those without lowest." },
    RESPONSIVENESS: {
      sql: "coalesce(item.responsiveness, -1)",
      description: "By responsiveness, those without lowest.",
    },
  },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@Resolver(() => StudentResult)
export class StudentResultResolver {
  @Query(READERS, () => results.Connection, "Scores by run and student: the table to load into a notebook.")
  studentResults(
    @Ctx() context: Context,
    @Args(() => results.Args) args: ListArgs,
  ): Promise<Connection<StudentResult>> {
    return results.page(context, args);
  }

  @FieldResolver(() => EvaluationRun, "The run.")
  run(@Root() result: StudentResult, @Ctx() { loaders }: Context): Promise<EvaluationRun | null> {
    return loaders.byId(EvaluationRun, result.runId);
  }

  @FieldResolver(() => [ModeStanding], "The guidance modes, the one that this simulator responds to best first.")
  rankedModes(@Root() result: StudentResult): ModeStanding[] {
    return rankModes(result.modes);
  }

  @FieldResolver(() => Student, "The student.")
  student(@Root() result: StudentResult, @Ctx() { loaders }: Context): Promise<Student | null> {
    return loaders.byId(Student, result.studentId);
  }
}
