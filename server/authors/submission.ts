import { Readable } from "node:stream";
import { z } from "zod";
import type { SubmittedSpec } from "../../core/authors/submitted-spec.ts";
import { SIMULATOR_INPUTS } from "../../core/domains/domain.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { findUploads } from "../files/uploads.ts";
import { validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Simulator } from "../simulators/simulator.ts";
import { addSimulator, removeSimulator } from "../simulators/simulator-service.ts";

const MAX_FILES = 1000;
/** Messages give a prediction's place in the list as its line. */
const INLINE_FILE = "predictions.jsonl";

const submissionSchema = z
  .object({
    experimentId: z.uuid(),
    name: nameSchema,
    description: z.string().trim().min(1).max(2000).default("Answers that were made elsewhere, and scored here."),
    inputs: z.array(z.enum(SIMULATOR_INPUTS)).optional(),
    uploadIds: z.array(z.uuid()).min(1).max(MAX_FILES).optional(),
    predictions: z.array(z.unknown()).min(1).optional(),
  })
  .refine(({ uploadIds, predictions }) => !uploadIds !== !predictions, "Give either uploadIds or predictions.");

async function filesOf(
  lab: Lab,
  { uploadIds, predictions = [] }: z.infer<typeof submissionSchema>,
): Promise<SubmittedSpec["files"]> {
  if (uploadIds) {
    const uploads = await findUploads(lab.db, [...new Set(uploadIds)]);
    return uploads.map(({ name, id, sha256, bytes }) => ({ name, file: { id, sha256, bytes } }));
  }
  const lines = Buffer.from(predictions.map((prediction) => JSON.stringify(prediction)).join("\n"));
  return [{ name: INLINE_FILE, file: await lab.files.write(Readable.from([lines]), { name: INLINE_FILE }) }];
}

/** A submission that was refused or cancelled gives its name up, so that the mended one can follow it. */
async function clearRefused(lab: Lab, experimentId: string, name: string): Promise<void> {
  const earlier = await lab.db.findOneBy(Simulator, { experimentId, name, family: "EXTERNAL" });
  const runs = earlier ? await lab.db.findBy(EvaluationRun, { simulatorId: earlier.id }) : [];
  if (earlier && runs.every(({ status }) => status === "FAILED" || status === "CANCELLED"))
    await removeSimulator(lab, earlier.id);
}

export async function submitPredictions(lab: Lab, input: object): Promise<EvaluationRun> {
  const submission = validated(submissionSchema, input);
  const { experimentId, name, description, inputs = null } = submission;
  await clearRefused(lab, experimentId, name);
  const spec = { kind: "submitted", files: await filesOf(lab, submission) } as const;
  return addSimulator(
    lab,
    experimentId,
    { name, description, family: "EXTERNAL", inputs, spec },
    { provenance: "IMPORTED" },
  );
}
