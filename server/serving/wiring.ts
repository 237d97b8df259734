import { exportOnnxHandler } from "./export-handler.ts";
import { OnnxModel } from "./onnx-model.ts";
import { ExperimentServingResolver, OnnxModelResolver, SimulatorServingResolver } from "./serving-resolver.ts";

export { servingRoutes } from "./download-routes.ts";
export const SERVING_ENTITIES = [OnnxModel];
export const SERVING_RESOLVERS = [OnnxModelResolver, ExperimentServingResolver, SimulatorServingResolver] as const;
export const SERVING_HANDLERS = { EXPORT_ONNX: exportOnnxHandler };
