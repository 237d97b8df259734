/** A base model as ONNX, which takes an adapter's matrices as inputs. */
import { z } from "zod";
import { fileRefSchema } from "../jobs/protocol.ts";

/** The files of the model's folder. The graph refers to its weights by these names. */
const onnxFilesSchema = z.array(z.object({ name: z.string().regex(/^\w[\w.-]*$/), file: fileRefSchema })).min(1);

export const exportOnnxResultSchema = z.object({ files: onnxFilesSchema });
export type ExportOnnxResult = z.infer<typeof exportOnnxResultSchema>;

export interface ExportOnnxInput {
  baseModel: string;
}

export interface OnnxModelSpec extends ExportOnnxInput, ExportOnnxResult {}
