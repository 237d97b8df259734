import type { OnnxModelSpec } from "../serving/onnx-model.ts";

/** A language model that the evaluation job runs itself. Each student's adapter is among their files. */
export interface ModelSpec {
  kind: "language-model";
  baseModel: string;
  /** Without one, a student whose training failed has no answers. */
  needsAdapter: boolean;
  showsProfile: boolean;
  /** Set where onnxruntime answers in place of PyTorch. */
  onnx: OnnxModelSpec | null;
}
