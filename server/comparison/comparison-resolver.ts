import { z } from "zod";
import type { Domain } from "../../core/records.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, FieldResolver, ID, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { validated } from "../graphql/errors.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { Comparison, StudentDifference } from "./comparison.ts";
import { compareRuns } from "./comparison-service.ts";
import { Overview, overviewOf } from "./overview.ts";
import { PublishedTable, publishedTable } from "./published-table.ts";

const runsSchema = z.object({ runIds: z.array(z.string()).min(2).max(50) });
const columnsSchema = z.object({ experimentIds: z.array(z.string()).max(12).optional() });

@Resolver(() => StudentDifference)
export class ComparisonResolver {
  @Query(READERS, () => PublishedTable, "The StudentSim paper's main table.")
  publishedResults(@Arg("domain", () => DomainEnum, "Which of its domains.") domain: Domain): PublishedTable {
    return publishedTable(domain);
  }

  @Query(
    READERS,
    () => Comparison,
    "Pairs runs of any experiments. It refuses, and says what differs, unless their test records and scoring agree.",
  )
  compareRuns(
    @Ctx() { loaders }: Context,
    @Arg("runIds", () => [ID], "The reference first.") runIds: string[],
  ): Promise<Comparison> {
    return compareRuns(loaders, validated(runsSchema, { runIds }).runIds);
  }

  @Query(READERS, () => Overview, "Every simulator's fidelity and responsiveness in every domain, as one table.")
  overview(
    @Ctx() context: Context,
    @Arg(
      "experimentIds",
      () => [ID],
      "The columns. Unless given, each domain's latest experiment with results.",
      NULLABLE,
    )
    experimentIds?: string[],
  ): Promise<Overview> {
    return overviewOf(context, validated(columnsSchema, { experimentIds }).experimentIds);
  }

  @FieldResolver(() => Student, "The student.")
  student(@Root() { studentId }: StudentDifference, @Ctx() { loaders }: Context): Promise<Student | null> {
    return loaders.byId(Student, studentId);
  }
}
