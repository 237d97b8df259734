import { Adapter } from "../adapters/adapter.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import {
  Args,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Simulator } from "./simulator.ts";
import { removeSimulator } from "./simulator-service.ts";
import { adaptersOf } from "./simulator-weights.ts";

const simulators = defineList(Simulator, {
  filters: {
    search: search(["item.name", "item.description"], "name or description"),
    experimentId: equals("item.experimentId", () => ID, "Only those of this experiment."),
  },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@Resolver(() => Simulator)
export class SimulatorResolver {
  @Query(READERS, () => simulators.Connection, "Simulators.")
  simulators(@Ctx() context: Context, @Args(() => simulators.Args) args: ListArgs): Promise<Connection<Simulator>> {
    return simulators.page(context, args);
  }

  @Query(READERS, () => Simulator, "One simulator.", NULLABLE)
  simulator(@Ctx() { loaders }: Context, @IdArg("simulator") id: string): Promise<Simulator | null> {
    return loaders.byId(Simulator, id);
  }

  @FieldResolver(() => Experiment, "The experiment that made it.")
  experiment(@Root() simulator: Simulator, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, simulator.experimentId);
  }

  @FieldResolver(() => [Adapter], "The weights that it answers with, as far as they have been trained.")
  async adapters(@Root() simulator: Simulator, @Ctx() { loaders }: Context): Promise<Adapter[]> {
    const trained = await loaders.allBy(Adapter, "experimentId", simulator.experimentId);
    const { base, personal } = adaptersOf(simulator, trained);
    return base ? [base, ...personal] : personal;
  }

  @FieldResolver(() => [EvaluationRun], "Its evaluations.")
  runs(@Root() simulator: Simulator, @Ctx() { loaders }: Context): Promise<EvaluationRun[]> {
    return loaders.allBy(EvaluationRun, "simulatorId", simulator.id);
  }

  @Mutation(
    LEADS,
    () => ID,
    "Deletes a simulator with its runs, unless it is compact or a baseline, and returns its id.",
  )
  async removeSimulator(@Ctx() { lab }: Context, @IdArg("simulator") id: string): Promise<string> {
    await removeSimulator(lab, id);
    return id;
  }
}
