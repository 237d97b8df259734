import { type Endpoint, studentModelOf } from "../../core/endpoints/endpoint.ts";
import type { ServedStudent } from "../../core/endpoints/served.ts";
import { warningFor } from "../commands/adapter-sources.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { adapterSetsOf, asServed } from "../serving/adapter-set.ts";
import { studentsOf } from "../students/student-service.ts";
import { importedDataset } from "./sampling.ts";

const UNKNOWN_WEIGHTS =
  "The endpoint's models are known by name alone. We cannot know what they were trained on, and that may include these test records.";

/** Those whom the endpoint is to have a model for. Undefined if it has one model for everybody. */
export async function servedStudents(
  lab: Lab,
  experimentId: string,
  endpoint: Endpoint,
  adaptersJobId?: string,
): Promise<{ students: ServedStudent[]; warning: string | null } | undefined> {
  const template = studentModelOf(endpoint);
  const refusal = (why: string): Refusal => new Refusal("BAD_USER_INPUT", why, "adaptersJobId");
  if (!template && adaptersJobId) throw refusal(`The endpoint "${endpoint.name}" has no studentModel.`);
  if (!template) return undefined;

  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  await importedDataset(lab, datasetId);
  if (!adaptersJobId && !template.includes("{weights}")) {
    const students = (await studentsOf(lab.db, datasetId)).map(({ id, pseudonym }) => ({
      id,
      pseudonym,
      weights: null,
    }));
    return { students, warning: UNKNOWN_WEIGHTS };
  }
  const sets = (await adapterSetsOf(lab.db, experimentId)).filter(({ jobId, baseModel }) =>
    adaptersJobId ? jobId === adaptersJobId : baseModel === endpoint.model,
  );
  if (sets.length === 0) throw refusal(`This experiment has no such adapters of ${endpoint.model}.`);
  if (sets.length > 1) throw refusal("This experiment has several sets of adapters. Say which the endpoint serves.");
  const [{ jobId, adapters }] = sets;
  const warning = template.includes("{weights}") ? await warningFor(lab.db, jobId) : UNKNOWN_WEIGHTS;
  return { students: adapters.map(asServed), warning };
}
