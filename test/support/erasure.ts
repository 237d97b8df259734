import { expect, vi } from "vitest";
import type { Api, Json } from "./api.ts";
import { readExperiment } from "./experiments.ts";

export const PATIENTLY = { timeout: 120_000, interval: 100 };
const HOLDING = "pseudonyms answers poolAnswers adapters results studyPositions cachedReplies withdrawnJobs";
const RUNS = "runs { name caveat metrics { fidelity { mean n } } results { fidelity student { pseudonym } } }";
export const IMPORT = "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }";

export const preview = async (api: Api, person: object): Promise<Json> => {
  const fields = `uploads exportPath outOfReach holdings { ${HOLDING} }`;
  return (
    await api.query(`query ($person: PersonInput!) { it: erasurePreview(person: $person) { ${fields} } }`, { person })
  ).it;
};

export const begin = async (api: Api, person: object): Promise<string> =>
  (await api.query("mutation ($person: PersonInput!) { eraseStudent(person: $person) { id } }", { person }))
    .eraseStudent.id;

export const receiptOf = (api: Api, id: string): Promise<Json> =>
  vi.waitFor(async () => {
    const fields = `id completedAt uploads freedBytes outOfReach jobs { error } holdings { ${HOLDING} }`;
    const { erasure } = await api.query(`{ erasure(id: "${id}") { ${fields} } }`);
    expect(erasure).toMatchObject({ completedAt: expect.any(String) });
    return erasure;
  }, PATIENTLY);

export const erase = async (api: Api, person: object): Promise<Json> => receiptOf(api, await begin(api, person));

export const imported = (api: Api, id: string, fields = "studentCount"): Promise<Json> =>
  vi.waitFor(async () => {
    const { dataset } = await api.query(`{ dataset(id: "${id}") { status importJob { error } ${fields} } }`);
    expect(dataset).toMatchObject({ status: "SUCCEEDED" });
    return dataset;
  }, PATIENTLY);

export const runsOf = async (api: Api, id: string): Promise<Record<string, Json>> =>
  Object.fromEntries((await readExperiment(api, id, RUNS)).runs.map((run: Json) => [run.name, run]));
