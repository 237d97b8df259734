import type { InferenceSession, Tensor as RuntimeTensor } from "onnxruntime-node";
import { encodeGraph } from "../core/network/onnx.ts";
import { mapValues, type NamedFloats, type Tensor } from "../core/network/tensor.ts";
import type { Value } from "../core/network/value.ts";

/** ONNX Runtime reports usage to its maker unless this is set before it loads, hence the late import. */
export function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return import("onnxruntime-node");
}

/** Computes a set of values on ONNX Runtime. */
export class Session {
  private constructor(
    private readonly session: InferenceSession,
    private readonly tensorClass: typeof RuntimeTensor,
  ) {}

  static open(outputs: Record<string, Value>): Promise<Session> {
    return Session.load(encodeGraph(outputs));
  }

  static async load(model: Uint8Array): Promise<Session> {
    const runtime = await loadRuntime();
    // One thread: jobs run side by side, and sums keep one order whatever the number of cores.
    const options = { intraOpNumThreads: 1, interOpNumThreads: 1 };
    return new Session(await runtime.InferenceSession.create(model, options), runtime.Tensor);
  }

  get inputNames(): readonly string[] {
    return this.session.inputNames;
  }

  /** Takes from `inputs` those that the graph needs. */
  async run(
    inputs: Record<string, Tensor<Float32Array | Int32Array>>,
    wanted = this.session.outputNames,
  ): Promise<NamedFloats> {
    const feeds = this.session.inputNames.map((name) => {
      if (!inputs[name]) throw new Error(`The input ${name} is missing`);
      return [name, new this.tensorClass(inputs[name].data as Float32Array, inputs[name].shape)];
    });
    const outputs = await this.session.run(Object.fromEntries(feeds), wanted);
    return mapValues(outputs, ({ dims, data }) => ({ shape: dims, data: data as Float32Array }));
  }

  close(): Promise<void> {
    return this.session.release();
  }
}
