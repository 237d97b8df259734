import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import type { Json } from "../support/api.ts";
import {
  createTestRecipes,
  importText,
  launchUntrained,
  readExperiment,
  settled,
  smallPgn,
} from "../support/experiments.ts";
import { cli, temporaryFolder } from "../support/lab.ts";
import { MOCK_KEY, MockOpenAI } from "../support/mock-openai.ts";
import { describeWithRunners, runnersOf } from "../support/processes.ts";
import { filesWith } from "../support/traces.ts";

const USAGE = "usage { model requests cachedReplies inputTokens outputTokens cost unconfirmedCost }";
const ADD = `mutation ($id: ID!, $input: AddPromptedSimulatorInput!) {
  addPromptedSimulator(experimentId: $id, input: $input) { job { id } } }`;
const SIZES = { trainRecords: 20, testRecords: 10 };
const PATIENTLY = { timeout: 60_000, interval: 100 };

const mock = await MockOpenAI.start();
const folder = temporaryFolder();
const config = join(folder, "lab.yaml");
writeFileSync(
  config,
  `endpoints:
  paid: &paid
    { kind: openai, model: gpt-4o, baseUrl: "${mock.url}/v1", keyVariable: MOCK_KEY, prices: { input: 2, output: 8 } }
  thinker: { <<: *paid, model: gpt-5.4, reasoningTokens: 10 }
  keyless: { <<: *paid, keyVariable: UNSET_KEY }
  free: { kind: compatible, model: llama, baseUrl: "${mock.url}/v1", concurrency: 2 }`,
);

beforeEach(() => {
  mock.received.length = 0;
  mock.mostAtOnce = 0;
  Object.assign(mock.billed, { inputTokens: 0, outputTokens: 0 });
  mock.behave = () => "e2e4";
});
afterAll(() => {
  mock.stop();
  rmSync(folder, { recursive: true });
});

const bill = (): number => (mock.billed.inputTokens * 2 + mock.billed.outputTokens * 8) / 1e6;

describeWithRunners("endpoints", { args: ["--config", config, "--slots", "2"], env: { MOCK_KEY } }, (lab, itOnce) => {
  const query = (text: string, variables?: object): Promise<Json> => lab().lead.query(text, variables);
  let datasetId: string;
  let id: string;
  let questions: number;

  const add = async (input: object): Promise<string> => (await query(ADD, { id, input })).addPromptedSimulator.job.id;
  const ended = (id: string): Promise<Json> =>
    vi.waitFor(async () => {
      const { job } = await query(`query ($id: ID!) { job(id: $id) { status attempt error ${USAGE} } }`, { id });
      expect(job.status).toMatch(/SUCCEEDED|FAILED/);
      return job;
    }, PATIENTLY);

  it("are listed, and refused without a key or a cap", async () => {
    await createTestRecipes(lab().lead);
    datasetId = await importText(lab().lead, "games.pgn", smallPgn(), SIZES);
    id = await launchUntrained(lab().lead, datasetId);
    expect(await settled(lab().lead, id)).toBe("SUCCEEDED");
    const { students } = (await readExperiment(lab().lead, id, "dataset { students { test { singleTurn guided } } }"))
      .dataset;
    questions = students.reduce((sum: number, { test }: Json) => sum + test.singleTurn + test.guided, 0);

    expect((await query("{ endpoints { name kind isKeySet prices { output } } }")).endpoints.slice(1)).toEqual([
      { name: "thinker", kind: "OPENAI", isKeySet: true, prices: { output: 8 } },
      { name: "keyless", kind: "OPENAI", isKeySet: false, prices: { output: 8 } },
      { name: "free", kind: "COMPATIBLE", isKeySet: null, prices: null },
    ]);
    const refusal = (input: object): Promise<object> => lab().lead.refusal(ADD, { id, input });
    expect(await refusal({ endpoint: "paid" })).toMatchObject({ field: "spendingCap" });
    expect(await refusal({ endpoint: "keyless", spendingCap: 1 })).toMatchObject({ code: "CONFLICT" });
    expect(await refusal({ endpoint: mock.url })).toMatchObject({ code: "NOT_FOUND" });
  });

  it("resume after the runner is killed, asking again only what was in flight", async () => {
    const estimate = 'query ($id: ID!) { promptedCostEstimate(experimentId: $id, endpoint: "paid") { requests cost } }';
    const { promptedCostEstimate } = await query(estimate, { id });
    expect(promptedCostEstimate.requests).toBe(questions);

    mock.behave = () => (mock.received.length > 3 ? { hang: "headers" } : "e2e4");
    const jobId = await add({ endpoint: "paid", spendingCap: 1 });
    await vi.waitFor(() => expect(mock.received).toHaveLength(3 + 4), PATIENTLY);
    mock.behave = () => "e2e4";
    process.kill(runnersOf(lab())[0], "SIGKILL");

    const { status, attempt, usage } = await ended(jobId);
    expect({ status, attempt }).toEqual({ status: "SUCCEEDED", attempt: 2 });
    const bodies = mock.received.map(({ body }) => JSON.stringify(body));
    expect(bodies.length - new Set(bodies).size).toBe(4);
    expect(usage).toMatchObject({ requests: bodies.length, ...mock.billed });
    expect(usage.cost).toBeCloseTo(bill(), 12);
    expect(usage.unconfirmedCost).toBeGreaterThan(0);
    expect(promptedCostEstimate.cost / usage.cost).toSatisfy((ratio: number) => ratio > 1 && ratio < 2);
  });

  it("stop at the cap, and go on when it is raised", async () => {
    const jobId = await add({ endpoint: "thinker", spendingCap: 0.01 });
    expect(await ended(jobId)).toMatchObject({ status: "FAILED", error: expect.stringMatching(/cap of 0.01/) });
    expect(bill()).toSatisfy((spent: number) => spent > 0 && spent <= 0.01);

    await query(
      "mutation ($jobId: ID!) { setSpendingCap(jobId: $jobId, spendingCap: 1) { id } retryJob(id: $jobId) { id } }",
      { jobId },
    );
    const { status, usage } = await ended(jobId);
    expect(status).toBe("SUCCEEDED");
    expect(usage.cost).toBeCloseTo(bill(), 12);
    expect(new Set(mock.received.map(({ body }) => JSON.stringify(body))).size).toBe(mock.received.length);
  });

  it("serve one job at a time, so that limits hold and a twin pays nothing", async () => {
    mock.behave = () => setTimeout(20, "e2e4 \u0000");
    const jobIds = [await add({ endpoint: "free" }), await add({ endpoint: "free", name: "twin" })];
    const [first, twin] = await Promise.all(jobIds.map(ended));
    expect([first.usage.requests, twin.usage.requests]).toEqual([mock.received.length, 0]);
    expect(twin.status).toBe("SUCCEEDED");
    expect(mock.mostAtOnce).toBeLessThanOrEqual(2);
  });

  it("write guidance in a lead's own mode, and leave the key nowhere", async () => {
    await query(`mutation { createGuidanceMode(input: {
      domain: CHESS, key: "rhyme", name: "Rhyme", description: "Speaks in rhyme.", statesAnswer: false }) { id } }`);
    mock.behave = ({ headers }) =>
      mock.received.length === 2
        ? { status: 400, message: `Bad ${headers.authorization}` }
        : `Hi ${headers.authorization}`;
    const input = { datasetId, endpoint: "paid", spendingCap: 1, modes: ["rhyme"], poolRecords: 3 };
    const { rewriteGuidance: dataset } = await query(
      "mutation ($input: RewriteGuidanceInput!) { rewriteGuidance(input: $input) { id importJob { id } } }",
      { input },
    );
    expect((await ended(dataset.importJob.id)).status).toBe("SUCCEEDED");
    expect(mock.received[0].last).toContain("Speaks in rhyme.");

    const seen = await query(
      `query ($id: ID!, $jobId: ID!, $input: RewriteGuidanceInput!) {
        dataset(id: $id) { report { notes } } jobLog(jobId: $jobId) { nodes { message } }
        rewriteCostEstimate(input: $input) { requests } }`,
      { id: dataset.id, jobId: dataset.importJob.id, input },
    );
    const notes = seen.dataset.report.notes.join(" ");
    const [, written, dropped] = /by gpt-4o, for (\d+) records.* rejected the request: (\d+)/.exec(notes) ?? [];
    expect(Number(written) + Number(dropped)).toBe(seen.rewriteCostEstimate.requests);
    expect(JSON.stringify(seen.jobLog)).toContain("Bad Bearer [key]");
    expect(JSON.stringify(seen) + lab().stderr).not.toContain(MOCK_KEY);
    expect(filesWith(lab().dataDir, [MOCK_KEY])).toEqual({ [MOCK_KEY]: [] });
    await query("mutation ($id: ID!) { deleteDataset(id: $id) }", { id: dataset.id });
  });

  itOnce("keep replies for the same files imported again, until the last such dataset is deleted", async () => {
    const file = join(folder, "games.pgn");
    writeFileSync(file, smallPgn());
    const args = ["run", file, "--data-dir", lab().dataDir, "--recipe", "tiny", "--json", "--endpoint", "paid"];
    const run = async (): Promise<Json> =>
      JSON.parse((await cli([...args, "--train-records", "20", "--test-records", "10", "--spending-cap", "1"])).stdout);
    const remove = (ids: object): Promise<Json> =>
      query("mutation ($id: ID!, $datasetId: ID!) { deleteExperiment(id: $id) deleteDataset(id: $datasetId) }", ids);
    expect(await cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("give --spending-cap") });

    const again = await run();
    expect(again.systems.map(({ name }: Json) => name)).toContain("paid");
    expect(again.usage).toMatchObject([{ endpoint: "paid", requests: 0, cost: 0 }]);
    await remove({ id, datasetId });
    await remove({ id: again.experimentId, datasetId: again.datasetId });
    expect((await run()).usage).toMatchObject([{ requests: mock.received.length, ...mock.billed }]);
    expect(mock.received.length).toBeGreaterThan(0);
  });
});
