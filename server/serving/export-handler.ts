import { type ExportOnnxInput, type ExportOnnxResult, exportOnnxResultSchema } from "../../core/serving/onnx-model.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { OnnxModel } from "./onnx-model.ts";

export const exportOnnxHandler: JobHandler<ExportOnnxResult> = {
  weight: 3,
  result: exportOnnxResultSchema,

  async input(db, job): Promise<ExportOnnxInput> {
    const { baseModel } = await db.findOneByOrFail(OnnxModel, { jobId: job.id });
    return { baseModel };
  },

  async save(db, job, { files }) {
    await db.update(OnnxModel, { jobId: job.id }, { files });
  },
};
