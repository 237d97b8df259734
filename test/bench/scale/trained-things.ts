/** What the large lab has one small, real example of. Their size follows their recipe, and not the lab's. */
import type { Api } from "../../support/api.ts";
import { ended, importText, launch, settled } from "../../support/experiments.ts";
import { forgetfulCsv } from "../../support/forgetful-cohort.ts";

export type Trained = Record<"tracing" | "tutorTraining", string>;

export async function trainSmallThings(lead: Api, datasetId: string): Promise<Trained> {
  const experimentId = await launch(lead, datasetId, "tiny");
  const logId = await importText(lead, "log.csv", forgetfulCsv({ seed: 1, students: 16, answers: 30 }));
  const { tutors, tracing } = await lead.query(`mutation {
    tutors: trainTutors(input: { experimentId: "${experimentId}", recipe: "tutor-compact-quick" }) { id }
    tracing: launchTracing(input: { datasetId: "${logId}", settings: { folds: 2, epochs: 1 } }) { id }
  }`);
  if ((await settled(lead, experimentId)) !== "SUCCEEDED") throw new Error("The tutors could not be trained.");
  await ended(lead, "tracing", tracing.id);
  return { tracing: tracing.id, tutorTraining: tutors.id };
}
