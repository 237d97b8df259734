import { type ReportFormat, type ReportRequest, type ReportSubject, reportPath } from "../../core/reports/request.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  defineEnum,
  Field,
  FieldResolver,
  ID,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { RatingSubset } from "../study-results/results.ts";
import { READERS } from "../users/role.ts";
import { prepareReport, requestSchema } from "./report-service.ts";

const Subject = defineEnum<Uppercase<ReportSubject>>("ReportSubject", "What is compared.", {
  EXPERIMENT: "One experiment's simulators. As HTML, the whole experiment with its methods and provenance.",
  RUNS: "2 to 50 runs, the reference first.",
  OVERVIEW: "Up to 12 experiments. With no ids, each domain's latest.",
  SWEEP: "One sweep, with a table for each metric.",
  TRACING: "One tracing's models.",
  TUTORS: "The automatic checks of one tutor training.",
  STUDY: "The ratings of one study, once it is closed or unblinded.",
});

const Format = defineEnum<Uppercase<ReportFormat>>("ReportFormat", "How a report is written.", {
  CSV: "One table, the first unless another is named, with its numbers unrounded.",
  MARKDOWN: "GitHub's dialect.",
  LATEX: "Floats to input into a paper.",
  HTML: "One self-contained page, with plots.",
});

const lowerCase = <Name extends string>(name: Uppercase<Name>): Name => name.toLowerCase() as Name;

@ArgsType()
class ReportArgs {
  @Field(() => Subject, "What kind of thing the ids name.")
  subject!: keyof typeof Subject;

  @Field(() => [ID], "As many as the subject takes.", NULLABLE)
  ids?: string[] | null;

  @Field(() => String, "For an experiment. Its own unless given.", NULLABLE)
  protocol?: string | null;

  @Field(() => String, "For an experiment or a tracing, what the others are set against.", NULLABLE)
  reference?: string | null;

  @Field(() => RatingSubset, "For a study. All ratings unless given.", NULLABLE)
  subset?: RatingSubset | null;
}

@ObjectType("One table of a report.")
class ReportTable {
  @Field(() => String, "What `path` takes as its `table`.")
  key!: string;

  @Field(() => String, "Its heading.")
  title!: string;
}

@ObjectType("A comparison that can be downloaded. It holds no outside name.")
class Report {
  request!: ReportRequest;

  @Field(() => String, "Its heading.")
  title!: string;

  @Field(() => [ReportTable], "Those that have rows.")
  tables!: ReportTable[];
}

@Resolver(() => Report)
export class ReportResolver {
  @Query(READERS, () => Report, "Any comparison, for export as CSV, Markdown, LaTeX or HTML.")
  async report(
    @Ctx() context: Context,
    @Args(() => ReportArgs) { subject, subset, ...choices }: ReportArgs,
  ): Promise<Report> {
    const request = {
      ...validated(requestSchema, { ...choices, subject: lowerCase<ReportSubject>(subject) }),
      subset: subset ?? {},
    };
    const { title, tables } = (await prepareReport(context, request)).report;
    return { request, title, tables };
  }

  @FieldResolver(() => String, "Where to GET it.")
  path(
    @Root() { request }: Report,
    @Arg("format", () => Format, "How it is to be written.") format: keyof typeof Format,
    @Arg("table", () => String, "The key of the one table that is wanted.", NULLABLE) table?: string | null,
  ): string {
    return reportPath({ ...request, table: table ?? undefined }, lowerCase<ReportFormat>(format));
  }
}
