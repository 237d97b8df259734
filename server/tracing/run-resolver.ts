import { TRACING_MODELS } from "../../core/tracing/settings.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { Ctx, FieldResolver, NULLABLE, Resolver, Root } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { TracingFold, TracingRun } from "./tracing-run.ts";

@Resolver(() => TracingRun)
export class TracingRunResolver {
  @FieldResolver(() => String, "What the model is.")
  description(@Root() run: TracingRun): string {
    return TRACING_MODELS[run.name];
  }

  @FieldResolver(() => [TracingFold], "Its folds, in order.")
  folds(@Root() run: TracingRun, @Ctx() { loaders }: Context): Promise<TracingFold[]> {
    return loaders.allBy(TracingFold, "runId", run.id);
  }
}

@Resolver(() => TracingFold)
export class TracingFoldResolver {
  @FieldResolver(() => Job, "Its job, whose curves are the losses and the validation AUC by epoch.")
  job(@Root() fold: TracingFold, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, fold.jobId);
  }

  @FieldResolver(() => String, "Where to GET the model as ONNX, once it has been trained. Leads only.", NULLABLE)
  async onnxPath(@Root() { runId, number, result }: TracingFold, @Ctx() context: Context): Promise<string | null> {
    const run = await context.loaders.byId(TracingRun, runId);
    return forLeads(context, result && `/files/${result.weights.id}?name=${run?.name}-fold-${number}.onnx`);
  }
}
