import { z } from "zod";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { studentModelOf } from "../../core/endpoints/endpoint.ts";
import { type Estimate, estimate, type Sample } from "../../core/endpoints/estimate.ts";
import { bytesIn } from "../../core/endpoints/request.ts";
import { studentPrompt } from "../../core/endpoints/role-play.ts";
import { type LearnerRecord, targetOf } from "../../core/records.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { found, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { addSimulator } from "../simulators/simulator-service.ts";
import { studentsOf } from "../students/student-service.ts";
import { endpointNamed, openAccount, spendingCapSchema, usableEndpoint } from "./endpoint-service.ts";
import { evenlySpaced, importedDataset, SAMPLED_STUDENTS, sampleOfKind } from "./sampling.ts";
import { servedStudents } from "./served-students.ts";

const promptedSchema = z.object({
  endpoint: z.string(),
  name: nameSchema.optional(),
  adaptersJobId: z.uuid().optional(),
  controls: z.boolean().default(false),
  spendingCap: spendingCapSchema.optional(),
});

export async function addPromptedSimulator(lab: Lab, experimentId: string, input: object): Promise<EvaluationRun> {
  const {
    endpoint: endpointName,
    name = endpointName,
    adaptersJobId,
    controls,
    spendingCap,
  } = validated(promptedSchema, input);
  const endpoint = usableEndpoint(lab, endpointName, spendingCap);
  const { students: served, warning = null } = (await servedStudents(lab, experimentId, endpoint, adaptersJobId)) ?? {};
  const run = await addSimulator(
    lab,
    experimentId,
    {
      name,
      description: served
        ? `${endpoint.model} with each student's own adapter, served by the endpoint "${endpointName}".`
        : `The language model of the endpoint "${endpointName}", prompted with the student's profile.`,
      family: served ? "LANGUAGE_MODEL" : "PROMPTED",
      inputs: served ? ["guidance", "own history", "pool"] : ["guidance", "own history"],
      spec: { kind: "prompted", endpoint: endpointName, controls, served },
    },
    {
      async alongside(db, job) {
        await openAccount(db, job, endpoint, spendingCap);
        await db.update(EvaluationRun, { jobId: job.id }, { warning });
      },
    },
  );
  return Object.assign(run, { warning });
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
        const prompt = studentPrompt(rules, record, profile, { ownModel: studentModelOf(endpoint) });
        samples.push({ prompt, answerBytes: bytesIn(targetOf(record)) });
      }
    }
    const requests = requestsEach * holders.reduce((sum, { test }) => sum + test[count], 0);
    return samples.map((sample) => ({ ...sample, weight: requests / samples.length }));
  }
  return estimate(endpoint, [...(await samplesOf("single", 1)), ...(await samplesOf("guided", controls ? 3 : 1))]);
}
