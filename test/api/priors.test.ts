import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { readExperiment, settled } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { tinyPrior } from "../support/tiny-prior.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const CREATE = "mutation ($input: CreatePriorInput!) { createPrior(input: $input) { id name rating } }";
const DELETE = "mutation ($id: ID!) { deletePrior(id: $id) }";
const LAUNCH = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";

let lab: TestLab;
beforeAll(async () => {
  lab = await TestLab.start({ data: trainedData });
});
afterAll(() => lab.stop());

async function add(name: string, bytes: Uint8Array, rating?: number): Promise<Json> {
  return (await lab.lead.query(CREATE, { input: { uploadId: await lab.lead.upload(name, bytes), rating } }))
    .createPrior;
}

it.each([
  ["text-1500.onnx", Buffer.from("1. e4 e5"), "text-1500.onnx: It is not an ONNX model"],
  ["cut-1500.onnx.gz", gzipSync(tinyPrior(1)).subarray(0, 500), "damaged gzip"],
  ["other-1500.onnx", tinyPrior(1, 1880), "None of its outputs is a policy"],
  ["net.onnx", tinyPrior(1), "does not tell its rating"],
])("says what is wrong with %s", async (name, bytes, message) => {
  const input = { uploadId: await lab.lead.upload(name, bytes) };
  expect(await lab.lead.refusal(CREATE, { input })).toMatchObject({
    code: "BAD_USER_INPUT",
    message: expect.stringContaining(message),
  });
});

it("makes priors a baseline and an input, and keeps them while they are used", async () => {
  const { lead } = lab;
  const low = await add("tiny-1100.onnx.bin", gzipSync(tinyPrior(1)));
  const [high, twin] = [await add("tiny.onnx", tinyPrior(2), 1900), await add("twin-1900.onnx", tinyPrior(3))];
  expect(low).toMatchObject({ name: "tiny-1100", rating: 1100 });
  expect(await add("again-1900.onnx", tinyPrior(2))).toEqual(high);

  const { datasetId } = await trainedExperiment(lead);
  const input = { datasetId, recipe: "tiny", simulators: ["pooled", "prior"], priorIds: [high.id, low.id] };
  const refusalOf = async (priorIds: string[]): Promise<string> =>
    (await lead.refusal(LAUNCH, { input: { ...input, priorIds } })).message;
  expect(await refusalOf([high.id, twin.id])).toContain("have the same rating");
  await lead.query(DELETE, { id: twin.id });
  expect(await refusalOf([twin.id])).toBe("There is no such prior.");

  const { id } = (await lead.query(LAUNCH, { input })).launchExperiment;
  expect(await settled(lead, id)).toBe("SUCCEEDED");
  const fields = "name simulator { inputs } metrics { topThree { n } logLikelihood { high } breakdown { part } }";
  const { systems } = (await readExperiment(lead, id, `comparison { systems { ${fields} } }`)).comparison;
  expect(systems.map(({ name }: Json) => name)).toEqual(["pooled", "prior"]);
  for (const { simulator, metrics } of systems) {
    expect(simulator.inputs).toContain("prior");
    expect(metrics.topThree.n).toBe(3);
    expect(metrics.logLikelihood.high).toBeLessThanOrEqual(0);
    expect(metrics.breakdown.slice(0, 2)).toEqual([{ part: "opening" }, { part: "later" }]);
  }
  expect(await lead.refusal(DELETE, { id: low.id })).toMatchObject({ code: "CONFLICT" });
});
