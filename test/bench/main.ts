/** `npm run bench -- [NAME] [ARGUMENT]` runs one benchmark, beside its peer if it has one. See docs/benchmarks.md. */

import { InputError } from "../../core/input-error.ts";
import { benchmarkImport } from "./import.ts";
import { benchmarkOnnxAgreement } from "./onnx-agreement.ts";
import { benchmarkPlayground } from "./playground.ts";
import { benchmarkRating } from "./rating.ts";
import { benchmarkReward } from "./reward.ts";
import { benchmarkScale } from "./scale/scale.ts";
import { benchmarkScoring } from "./scoring.ts";
import { benchmarkStage2 } from "./stage2.ts";
import { benchmarkTracing } from "./tracing.ts";
import { benchmarkTracking } from "./tracking.ts";

/** Each resolves to whether it met its target. */
const BENCHMARKS = new Map([
  ["import", benchmarkImport],
  ["onnx-agreement", benchmarkOnnxAgreement],
  ["playground", benchmarkPlayground],
  ["rating", benchmarkRating],
  ["reward", benchmarkReward],
  ["scale", benchmarkScale],
  ["scoring", benchmarkScoring],
  ["stage2", benchmarkStage2],
  ["tracing", benchmarkTracing],
  ["tracking", benchmarkTracking],
]);

const [name = "tracking", argument] = process.argv.slice(2);
const benchmark = BENCHMARKS.get(name);
if (!benchmark) {
  console.error(`Usage: npm run bench -- [${[...BENCHMARKS.keys()].join("|")}] [ARGUMENT]`);
  process.exit(2);
}
try {
  process.exitCode = (await benchmark(argument)) ? 0 : 1;
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
