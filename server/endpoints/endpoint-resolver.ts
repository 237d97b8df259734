import { studentModelOf } from "../../core/endpoints/endpoint.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  FieldResolver,
  Float,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { LEADS, READERS } from "../users/role.ts";
import { isKeySet, setSpendingCap } from "./endpoint-service.ts";
import { AddPromptedSimulatorInput, CostEstimate, ModelEndpoint, RewriteGuidanceInput } from "./endpoint-types.ts";
import { EndpointUsage } from "./endpoint-usage.ts";
import { addPromptedSimulator, estimatePrompted } from "./prompted-service.ts";
import { estimateRewrite, rewriteGuidance } from "./rewrite-service.ts";

async function usageOf({ loaders }: Context, jobId: string | null): Promise<EndpointUsage | null> {
  return jobId === null ? null : ((await loaders.allBy(EndpointUsage, "jobId", jobId))[0] ?? null);
}

@Resolver(() => Job)
export class EndpointResolver {
  @Query(READERS, () => [ModelEndpoint], "The language models in the operator's configuration.")
  endpoints(@Ctx() { lab }: Context): ModelEndpoint[] {
    return lab.configuration.endpoints.map((endpoint) => {
      const { name, kind, model, prices } = endpoint;
      return {
        name,
        kind: kind.toUpperCase(),
        model,
        studentModel: studentModelOf(endpoint),
        prices,
        isKeySet: isKeySet(endpoint),
      };
    });
  }

  @Query(LEADS, () => CostEstimate, "What `addPromptedSimulator` would cost. The dataset must have been imported.")
  promptedCostEstimate(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("endpoint", () => String, "One of `endpoints`, by name.") endpoint: string,
    @Arg("controls", () => Boolean, "With the two controls.", NULLABLE) controls?: boolean | null,
  ): Promise<CostEstimate> {
    return estimatePrompted(lab, experimentId, endpoint, controls ?? false);
  }

  @Query(LEADS, () => CostEstimate, "What `rewriteGuidance` would cost. It needs no spending cap.")
  rewriteCostEstimate(
    @Ctx() { lab }: Context,
    @Arg("input", () => RewriteGuidanceInput, "As for `rewriteGuidance`.") input: RewriteGuidanceInput,
  ): Promise<CostEstimate> {
    return estimateRewrite(lab, input);
  }

  @Mutation(LEADS, () => EvaluationRun, "Queues a run in which a model plays each student. It is sent their records.")
  addPromptedSimulator(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("input", () => AddPromptedSimulatorInput, "The model and its cap.") input: AddPromptedSimulatorInput,
  ): Promise<EvaluationRun> {
    return addPromptedSimulator(lab, experimentId, input);
  }

  @Mutation(LEADS, () => Dataset, "Queues a new dataset: the same records, with guidance that a model writes.")
  rewriteGuidance(
    @Ctx() { lab }: Context,
    @Arg("input", () => RewriteGuidanceInput, "The original, the model and its cap.") input: RewriteGuidanceInput,
  ): Promise<Dataset> {
    return rewriteGuidance(lab, input);
  }

  @Mutation(LEADS, () => Job, "Changes the cap of a job that is not running. `retryJob` resumes one that reached it.")
  setSpendingCap(
    @Ctx() { lab }: Context,
    @IdArg("job", "jobId") jobId: string,
    @Arg("spendingCap", () => Float, "The new cap, over all the job's attempts.") spendingCap: number,
  ): Promise<Job> {
    return setSpendingCap(lab, jobId, spendingCap);
  }

  @FieldResolver(() => EndpointUsage, "Its tokens and cost. Null if it calls no model endpoint.", NULLABLE)
  usage(@Root() job: Job, @Ctx() context: Context): Promise<EndpointUsage | null> {
    return usageOf(context, job.id);
  }
}

@Resolver(() => EvaluationRun)
export class RunUsageResolver {
  @FieldResolver(() => EndpointUsage, "Its tokens and cost. Null if it calls no model endpoint.", NULLABLE)
  usage(@Root() run: EvaluationRun, @Ctx() context: Context): Promise<EndpointUsage | null> {
    return usageOf(context, run.jobId);
  }
}
