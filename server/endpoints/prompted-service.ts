import { z } from "zod";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { type Estimate, estimate, type Sample } from "../../core/endpoints/estimate.ts";
import { bytesIn } from "../../core/endpoints/request.ts";
import { rolePlayPrompt } from "../../core/endpoints/role-play.ts";
import { type LearnerRecord, targetOf } from "../../core/records.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { found, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { addSimulator } from "../simulators/simulator-service.ts";
import { studentsOf } from "../students/student-service.ts";
import { endpointNamed, openAccount, spendingCapSchema, usableEndpoint } from "./endpoint-service.ts";
import { evenlySpaced, importedDataset, SAMPLED_STUDENTS, sampleOfKind } from "./sampling.ts";

const promptedSchema = z.object({
  endpoint: z.string(),
  name: nameSchema.optional(),
  controls: z.boolean().default(false),
  spendingCap: spendingCapSchema.optional(),
});

export function addPromptedSimulator(lab: Lab, experimentId: string, input: object): Promise<EvaluationRun> {
  const { endpoint: endpointName, name = endpointName, controls, spendingCap } = validated(promptedSchema, input);
  const endpoint = usableEndpoint(lab, endpointName, spendingCap);
  return addSimulator(
    lab,
    experimentId,
    {
      name,
      description: `The language model of the endpoint "${endpointName}", prompted with the student's profile.`,
      family: "PROMPTED",
      inputs: ["guidance", "own history"],
      spec: { kind: "prompted", endpoint: endpointName, controls },
    },
    { alongside: (db, job) => openAccount(db, job, endpoint, spendingCap) },
  );
}

export async function estimatePrompted(
  lab: Lab,
  experimentId: string,
  endpointName: string,
  controls: boolean,
): Promise<Estimate> {
  const endpoint = endpointNamed(lab, endpointName);
  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  const rules = DOMAIN_RULES[(await importedDataset(lab, datasetId)).domain];
  const students = await studentsOf(lab.db, datasetId);

  async function samplesOf(kind: "single" | "guided", requestsEach: number): Promise<Sample[]> {
    const count = kind === "single" ? "singleTurn" : "guided";
    const holders = students.filter(({ test }) => test[count] > 0);
    const samples: Omit<Sample, "weight">[] = [];
    for (const { train, test } of evenlySpaced(holders, SAMPLED_STUDENTS)) {
      const profile = rules.profile(await readJsonLines<LearnerRecord<unknown>>(lab.files, train.file));
      for (const record of sampleOfKind(await readJsonLines(lab.files, test.file), kind)) {
        samples.push({ prompt: rolePlayPrompt(rules, record, profile), answerBytes: bytesIn(targetOf(record)) });
      }
    }
    const requests = requestsEach * holders.reduce((sum, { test }) => sum + test[count], 0);
    return samples.map((sample) => ({ ...sample, weight: requests / samples.length }));
  }
  return estimate(endpoint, [...(await samplesOf("single", 1)), ...(await samplesOf("guided", controls ? 3 : 1))]);
}
