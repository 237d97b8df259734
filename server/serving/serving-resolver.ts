import { sum } from "../../core/statistics/descriptive.ts";
import { Adapter } from "../adapters/adapter.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { PlacementInput } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  FieldResolver,
  Float,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { Simulator } from "../simulators/simulator.ts";
import { LEADS } from "../users/role.ts";
import { AdapterSet, adapterSetsOf } from "./adapter-set.ts";
import { onnxModelPath } from "./download-routes.ts";
import { OnnxModel } from "./onnx-model.ts";
import { evaluateOnOnnx, exportableModel, exportOnnx, removeOnnxModel } from "./onnx-service.ts";

const PlacementArg = (): ParameterDecorator =>
  Arg("placement", () => PlacementInput, "Where it runs. It takes no GPU.", NULLABLE);

@Resolver(() => OnnxModel)
export class OnnxModelResolver {
  @Mutation(LEADS, () => OnnxModel, "Queues the export of a base model, unless the experiment has it already.")
  exportOnnx(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("baseModel", () => String, "Needed if the experiment has several.", NULLABLE) baseModel?: string | null,
    @PlacementArg() placement?: PlacementInput | null,
  ): Promise<OnnxModel> {
    return exportOnnx(lab, experimentId, baseModel, placement);
  }

  @Mutation(
    LEADS,
    () => EvaluationRun,
    "Queues a copy of a simulator that answers on ONNX Runtime, and the export if needed.",
  )
  evaluateOnOnnx(
    @Ctx() { lab }: Context,
    @IdArg("simulator", "simulatorId") simulatorId: string,
    @Arg("name", () => String, "The copy's. Otherwise the original's with `-onnx`.", NULLABLE) name?: string | null,
    @PlacementArg() placement?: PlacementInput | null,
  ): Promise<EvaluationRun> {
    return evaluateOnOnnx(lab, simulatorId, name, placement);
  }

  @Mutation(LEADS, () => ID, "Deletes an ONNX model's files and job, and returns its id. Its finished runs stay.")
  async removeOnnxModel(@Ctx() { lab }: Context, @IdArg("ONNX model") id: string): Promise<string> {
    await removeOnnxModel(lab, id);
    return id;
  }

  @FieldResolver(() => Job, "Its export.")
  job(@Root() { jobId }: OnnxModel, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, jobId);
  }

  @FieldResolver(() => Float, "The size of its files. Null until the export has succeeded.", NULLABLE)
  bytes(@Root() { files }: OnnxModel): number | null {
    return files && sum(files.map(({ file }) => file.bytes));
  }

  @FieldResolver(() => String, "A lead's download of its folder, once the export has succeeded.")
  path(@Root() { id }: OnnxModel): string {
    return onnxModelPath(id);
  }
}

@Resolver(() => Experiment)
export class ExperimentServingResolver {
  @FieldResolver(() => [OnnxModel], "Its base models that have been exported, or are being.")
  onnxModels(@Root() { id }: Experiment, @Ctx() { loaders }: Context): Promise<OnnxModel[]> {
    return loaders.allBy(OnnxModel, "experimentId", id);
  }

  @FieldResolver(() => [AdapterSet], "Its students' adapters of language models, by the job that made them.")
  adapterSets(@Root() { id }: Experiment, @Ctx() { lab }: Context): Promise<AdapterSet[]> {
    return adapterSetsOf(lab.db, id);
  }
}

@Resolver(() => Simulator)
export class SimulatorServingResolver {
  @FieldResolver(() => String, "Its base model, if `evaluateOnOnnx` can copy it.", NULLABLE)
  async exportableModel(@Root() simulator: Simulator, @Ctx() { loaders }: Context): Promise<string | null> {
    return exportableModel(simulator, await loaders.allBy(Adapter, "experimentId", simulator.experimentId));
  }
}
