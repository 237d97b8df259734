import type { NamedFloats } from "../network/tensor.ts";
import type { History } from "./answer-log.ts";
import type { Blueprint } from "./blueprint.ts";
import { blueprintIn } from "./model-file.ts";
import { type Packed, pack } from "./packing.ts";
import { type Passage, PassageReader } from "./passage.ts";

/** Bounds the memory of one run, and keeps its tensors near the processor. */
const PAIRS_PER_RUN = 100_000;
const PASSAGES_PER_RUN = 256;

interface Runtime {
  readonly inputNames: readonly string[];
  run(inputs: Packed["inputs"], outputs?: string[]): Promise<NamedFloats>;
  close(): Promise<void>;
}

function* inRuns(passages: Iterable<Passage>): Generator<Passage[]> {
  let [run, steps, longest]: [Passage[], number, number] = [[], 0, 0];
  for (const passage of passages) {
    run.push(passage);
    steps += Math.max(passage.seen.length, passage.pastDays.length);
    longest = Math.max(longest, passage.pastDays.length);
    if (steps * longest < PAIRS_PER_RUN && run.length < PASSAGES_PER_RUN) continue;
    yield run;
    [run, steps, longest] = [[], 0, 0];
  }
  if (run.length > 0) yield run;
}

/** A trained model, loaded from its ONNX file. */
export class Tracer {
  private readonly inputs: Set<string>;

  private constructor(
    readonly blueprint: Blueprint,
    private readonly runtime: Runtime,
  ) {
    this.inputs = new Set(runtime.inputNames);
  }

  static async open(file: Uint8Array, load: (file: Uint8Array) => Promise<Runtime>): Promise<Tracer> {
    return new Tracer(blueprintIn(file), await load(file));
  }

  reader(history: History): PassageReader {
    return new PassageReader(this.blueprint, this.inputs, history);
  }

  /** For each passage, the chance of a right answer to each of its questions. */
  async predict(passages: Iterable<Passage>, afterRun?: () => Promise<void>): Promise<Float32Array[]> {
    const chances: Float32Array[] = [];
    for (const run of inRuns(passages)) {
      const { inputs, starts } = pack(run, this.inputs);
      const { chance } = await this.runtime.run(inputs, ["chance"]);
      for (const [index, { seen }] of run.entries())
        chances.push(chance.data.slice(starts[index], starts[index] + seen.length));
      await afterRun?.();
    }
    return chances;
  }

  /** Every output, with the maps of attention where the model has them. */
  explain(passage: Passage): Promise<NamedFloats> {
    return this.runtime.run(pack([passage], this.inputs).inputs);
  }

  close(): Promise<void> {
    return this.runtime.close();
  }
}
