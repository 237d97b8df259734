import type { Domain } from "../../core/records.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, FieldResolver, Query, Resolver, Root } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Student } from "../students/student.ts";
import { READERS } from "../users/role.ts";
import { StudentDifference } from "./comparison.ts";
import { PublishedTable, publishedTable } from "./published-table.ts";

@Resolver(() => StudentDifference)
export class ComparisonResolver {
  @Query(READERS, () => PublishedTable, "The StudentSim paper's main table.")
  publishedResults(@Arg("domain", () => DomainEnum, "Which of its domains.") domain: Domain): PublishedTable {
    return publishedTable(domain);
  }

  @FieldResolver(() => Student, "The student.")
  student(@Root() { studentId }: StudentDifference, @Ctx() { loaders }: Context): Promise<Student | null> {
    return loaders.byId(Student, studentId);
  }
}
