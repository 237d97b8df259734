import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Args, Ctx, FieldResolver, ID, IdArg, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, defineList, equals, isNamed, type ListArgs, oneOf } from "../graphql/list.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { JobStatus } from "../jobs/job-status.ts";
import { archiveFilter, LABEL_FILTERS, searchWithLabels } from "../labels/label-filters.ts";
import { RUN_STATUS } from "../run-table/run-columns.ts";
import { meanOf, RUN_MEANS } from "../run-table/run-means.ts";
import { matchesWhere, ORDER_BY, orderOf, WHERE } from "../run-table/run-sql.ts";
import { Simulator } from "../simulators/simulator.ts";
import { READERS } from "../users/role.ts";
import { caveatOf, EvaluationRun } from "./evaluation-run.ts";
import { StudentResult } from "./student-result.ts";

const nameSearch = searchWithLabels(["item.name"], "simulator's name");

const runs = defineList(EvaluationRun, {
  filters: {
    search: {
      ...nameSearch,
      description: `${nameSearch.description} Its experiment's name counts too.`,
      where: (value, ...rest) =>
        `${nameSearch.where(value, ...rest)} OR ${isNamed(`item."experimentId"`, "experiments", value)}`,
    },
    where: {
      type: () => String,
      description: WHERE,
      where: (_, _context, { given, bind }) => matchesWhere(String(given), bind),
    },
    ids: oneOf("item.id", ID, "Only these."),
    ...LABEL_FILTERS,
    archived: archiveFilter(["item.id", `item."experimentId"`]),
    experimentId: equals("item.experimentId", () => ID, "Only those of this experiment."),
    protocol: equals("item.protocol", () => String, "Only those under this protocol."),
    provenance: equals("item.provenance", () => Provenance, "Only those with this provenance."),
    status: oneOf(RUN_STATUS, JobStatus, "Only those with one of these statuses."),
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    NAME: BY_NAME,
    FIDELITY: { sql: meanOf("fidelity"), description: "By mean fidelity, those without lowest." },
    RESPONSIVENESS: { sql: meanOf("responsiveness"), description: "By mean responsiveness, those without lowest." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
  indexes: ["by_name", ...Object.keys(RUN_MEANS)].map((name) => `evaluation_runs_${name}_idx`),
});

@Resolver(() => EvaluationRun)
export class EvaluationRunResolver {
  @Query(READERS, () => runs.Connection, "Evaluation runs of all experiments.")
  evaluationRuns(
    @Ctx() context: Context,
    @Args(() => runs.Args) args: ListArgs,
    @Arg("orderBy", () => String, ORDER_BY, NULLABLE) orderBy?: string | null,
  ): Promise<Connection<EvaluationRun>> {
    return runs.page(context, args, {}, orderBy ? orderOf(orderBy) : undefined);
  }

  @Query(READERS, () => EvaluationRun, "One evaluation run.", NULLABLE)
  evaluationRun(@Ctx() { loaders }: Context, @IdArg("run") id: string): Promise<EvaluationRun | null> {
    return loaders.byId(EvaluationRun, id);
  }

  @FieldResolver(() => Experiment, "The experiment that it belongs to.")
  experiment(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, run.experimentId);
  }

  @FieldResolver(() => Simulator, "What was evaluated.")
  simulator(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<Simulator | null> {
    return loaders.byId(Simulator, run.simulatorId);
  }

  @FieldResolver(() => Job, "The job that carries it out. Null for imported scores.", NULLABLE)
  job(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, run.jobId);
  }

  @FieldResolver(
    () => String,
    "Says that answers are missing, if any are. Show it wherever the scores are shown.",
    NULLABLE,
  )
  caveat(@Root() run: EvaluationRun): string | null {
    return caveatOf(run);
  }

  @FieldResolver(() => EvaluationRun, "The run whose raw answers it scores again.", NULLABLE)
  rescores(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<EvaluationRun | null> {
    return loaders.byId(EvaluationRun, run.rescoresRunId);
  }

  @FieldResolver(() => [StudentResult], "Every student's scores. `Query.studentResults` pages and sorts them.")
  results(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<StudentResult[]> {
    return loaders.allBy(StudentResult, "runId", run.id);
  }
}
