import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import type { NamedFloats } from "../../../core/network/tensor.ts";
import { sharedPrefix } from "../../../core/serving/decoding.ts";
import { loadRuntime } from "../../../runtime/session.ts";

/** A run blocks the event loop, heartbeats included, so a long prompt goes in pieces. */
const TOKENS_PER_RUN = 64;
/** A token's work is bound by memory, which a few cores saturate. */
const MAX_THREADS = 8;

/** The keys or the values of one layer, a row for each token. */
interface Cache {
  name: string;
  width: number;
  rows: Float32Array;
}

/** A loaded ONNX decoder. It remembers the last sequence that it saw, and computes only what the next one adds. */
export class Decoder {
  /** By name, the LoRA inputs' shapes, with a string for the rank. */
  readonly loraShapes = new Map<string, readonly (number | string)[]>();
  private readonly caches: Cache[] = [];
  private cachedTokens: number[] = [];
  private lora: Record<string, Tensor> = {};

  private constructor(
    private readonly session: InferenceSession,
    private readonly tensorClass: typeof Tensor,
  ) {
    for (const { name, shape } of session.inputMetadata.filter((input) => input.isTensor)) {
      if (name.includes(".lora_")) this.loraShapes.set(name, shape);
      if (name.startsWith("past.")) this.caches.push({ name, width: Number(shape[2]), rows: new Float32Array() });
    }
    this.adapt({});
  }

  static async open(path: string): Promise<Decoder> {
    const runtime = await loadRuntime();
    const session = await runtime.InferenceSession.create(path, {
      intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
      // Unpacked weights stay mapped from their files, so that loading is instant and needs no second copy.
      // Threads that spin would starve the jobs beside this one.
      extra: { session: { disable_prepacking: "1", intra_op: { allow_spinning: "0" } } },
    });
    return new Decoder(session, runtime.Tensor);
  }

  /** Whatever `matrices` lacks is zero, at rank 1. */
  adapt(matrices: NamedFloats): void {
    this.cachedTokens = [];
    for (const [name, declared] of this.loraShapes) {
      const shape = matrices[name]?.shape ?? declared.map((size) => (typeof size === "string" ? 1 : size));
      const data = matrices[name]?.data ?? new Float32Array(shape[0] * shape[1]);
      this.lora[name] = new this.tensorClass("float32", data, shape);
    }
  }

  /** The scores of the token that follows `tokens`. */
  async logitsAfter(tokens: number[]): Promise<Float32Array> {
    // Logits are not cached, so the last token always runs.
    this.cachedTokens.length = Math.min(sharedPrefix(this.cachedTokens, tokens), tokens.length - 1);
    for (;;) {
      const past = this.cachedTokens.length;
      const logits = await this.extend(tokens.slice(past, past + TOKENS_PER_RUN));
      if (this.cachedTokens.length === tokens.length) return logits;
    }
  }

  close(): Promise<void> {
    return this.session.release();
  }

  private async extend(tokens: number[]): Promise<Float32Array> {
    const past = this.cachedTokens.length;
    const integers = (values: number[]): Tensor =>
      new this.tensorClass("int64", BigInt64Array.from(values, BigInt), [values.length]);
    const feeds: Record<string, Tensor> = {
      ...this.lora,
      input_ids: integers(tokens),
      position_ids: integers(tokens.map((_, index) => past + index)),
    };
    for (const cache of this.caches) {
      const needed = (past + tokens.length) * cache.width;
      if (cache.rows.length < needed) {
        const earlier = cache.rows;
        cache.rows = new Float32Array(2 * needed);
        cache.rows.set(earlier);
      }
      const rows = cache.rows.subarray(0, past * cache.width);
      feeds[cache.name] = new this.tensorClass("float32", rows, [1, past, cache.width]);
    }
    const outputs = await this.session.run(feeds);
    for (const { name, width, rows } of this.caches) {
      rows.set(outputs[name.replace("past", "new")].data as Float32Array, past * width);
    }
    this.cachedTokens.push(...tokens);
    return outputs.logits.data as Float32Array;
  }
}
