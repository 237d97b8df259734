import { graphql, type ResultOf } from "../../shared/api/graphql.ts";

export const TRACED_STUDENT = graphql(`
  query TracedStudent($id: ID!, $student: String!, $model: String) {
    tracedStudent(tracingId: $id, student: $student, model: $model) {
      id pseudonym outsideName model fold provenance answerCount windowCount
      questions { item skill }
      mastery { skill points { number day chance } answers { number day correct } }
    }
  }
`);

export type TracedStudent = NonNullable<ResultOf<typeof TRACED_STUDENT>["tracedStudent"]>;

export const formatDays = (days: number): string => days.toLocaleString("en", { maximumFractionDigits: 2 });
