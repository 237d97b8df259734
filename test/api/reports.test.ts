import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api, Json } from "../support/api.ts";
import { launchUntrained, readExperiment } from "../support/experiments.ts";
import { cli, TestLab } from "../support/lab.ts";
import { CONDITIONS, moveStudy, openStudy, Rater } from "../support/studies.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

describe("reports", () => {
  let lab: TestLab;
  let viewer: Api;
  let experiment: { id: string; datasetId: string };

  const get = (path: string, api = viewer): Promise<Response> => api.fetch(`/exports/reports/${path}`);
  const text = async (path: string, api = viewer): Promise<string> => (await get(path, api)).text();
  const rows = async (path: string): Promise<Json[]> => parse(await text(path), { columns: true, cast: true });
  const estimateIn = (row: Json, name: string): Json => ({
    mean: row[name],
    ...Object.fromEntries(["low", "high", "n"].map((part) => [part, row[`${name} ${part}`]])),
  });

  beforeAll(async () => {
    lab = await TestLab.start({ data: trainedData });
    viewer = await lab.as("VIEWER");
    experiment = await trainedExperiment(lab.lead);
  });
  afterAll(() => lab.stop());

  it("exports the figures that the API gives, for an experiment, chosen runs and the overview", async () => {
    const fields = `comparison(reference: "pooled") {
      systems { id name metrics { fidelity { mean low high n } } }
      contrasts { difference { mean low high n } adjustedPValue }
    }`;
    const { systems, contrasts } = (await readExperiment(viewer, experiment.id, fields)).comparison;
    const expected = Object.fromEntries(systems.map(({ name, metrics }: Json) => [name, metrics.fidelity]));
    for (const [path, column] of [
      [`experiment.csv?ids=${experiment.id}`, "Fidelity"],
      [`runs.csv?ids=${systems.map(({ id }: Json) => id)}`, "Fidelity"],
      ["overview.csv", "Chess fidelity"],
    ]) {
      const table = await rows(path);
      expect(Object.fromEntries(table.map((row) => [row.Simulator, estimateIn(row, column)]))).toEqual(expected);
      expect(table[0]).toMatchObject({ Provenance: "Measured", Notes: expect.stringContaining("lab-v1") });
    }
    const tests = await rows(`experiment.csv?ids=${experiment.id}&table=tests&reference=pooled`);
    expect(
      tests.map((row) => ({ difference: estimateIn(row, "Difference"), adjustedPValue: row["Adjusted p"] })),
    ).toEqual(contrasts);
  });

  it("exports a sweep's points, each against the reference", async () => {
    const file = `name: Ranks\ndata: { dataset: "${experiment.datasetId}" }\nrecipe: tiny\nsimulators: [studentsim]\nsweep: { adapterRank: [8, 2] }`;
    const launch = "mutation ($text: String!) { launchExperimentFile(input: { text: $text }) { sweep { id } } }";
    const { id } = (await lab.lead.query(launch, { text: file })).launchExperimentFile.sweep;
    const statusOf = async (): Promise<string> =>
      (await viewer.query(`{ sweep(id: "${id}") { status } }`)).sweep.status;
    await expect.poll(statusOf).toBe("SUCCEEDED");
    const [reference, other] = await rows(`sweep.csv?ids=${id}&table=fidelity`);
    expect([reference.adapterRank, reference.Difference, other.adapterRank, other["Fidelity n"]]).toEqual([
      8,
      "",
      2,
      3,
    ]);
    expect(other.Difference).toBeCloseTo(other.Fidelity - reference.Fidelity, 12);
    const page = await (await viewer.fetch(`/exports/reports/sweep.html?ids=${id}`)).text();
    const [plot] = page.match(/aria-label="Fidelity by adapterRank">.*?<\/svg>/s) ?? [""];
    expect(plot.match(/<circle/g)).toHaveLength(2);
  });

  it("lists its tables in GraphQL, with paths that serve them", async () => {
    const { report } = await viewer.query(
      `{ report(subject: EXPERIMENT, ids: ["${experiment.id}"]) { tables { key } path(format: LATEX, table: "guidance") } }`,
    );
    expect(report.tables.map(({ key }: Json) => key)).toEqual([
      "simulators",
      "tests",
      "fidelity",
      "guidance",
      "modes",
      "controls",
      "paper",
    ]);
    const response = await viewer.fetch(report.path);
    expect(response.headers.get("content-disposition")).toContain("trained-guidance.tex");
    expect((await response.text()).match(/\\caption\{.*?\..*?\./g)).toEqual([
      "\\caption{Responsiveness and its controls. Measured here, on real records.",
    ]);
  });

  it("refuses strangers, annotators and what it cannot make", async () => {
    const path = `experiment.html?ids=${experiment.id}`;
    const untrained = await launchUntrained(lab.lead, experiment.datasetId, "Empty");
    const answers = await Promise.all([
      get(path, lab.anonymous),
      get(path, await lab.as("ANNOTATOR")),
      get(`tracing.csv?ids=${experiment.id}`),
      get(`experiment.pdf?ids=${experiment.id}`),
      get(`runs.csv?ids=${experiment.id}`),
      get(`${path}&refrence=pooled`),
      get(`experiment.csv?ids=${untrained}`),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([401, 403, 404, 404, 400, 400, 409]);
    expect(await text(`${path}&table=best`)).toContain("This report has: simulators, tests");
    expect(await text(`experiment.html?ids=${untrained}`)).toContain("No simulator has been scored.");
  });

  it("keeps a study's conditions out of every report until it is unblinded, and then says which ratings count", async () => {
    const study = await openStudy(lab.lead, 2, { experimentId: experiment.id });
    await (await Rater.invite(lab.lead, study)).rateAll((tag) => 2 + Number(tag.at(-1)));
    const whole = `experiment.html?ids=${experiment.id}`;
    expect((await get(`study.md?ids=${study}`, lab.lead)).status).toBe(409);
    expect(await text(whole, lab.lead)).toContain("still blind");
    expect(await text(whole, lab.lead)).not.toContain(CONDITIONS[0]);

    await moveStudy(lab.lead, "close", study);
    expect(await text(whole)).toContain(CONDITIONS[0]);
    const table = await rows(`study.csv?ids=${study}&minChessRating=1500`);
    expect(CONDITIONS.map((name) => table.find((row) => row.Condition === name).Guidance)).toEqual([2, 3, 4]);
    expect(table[0].Notes).toContain("at least 1500");
    expect((await get(`study.csv?ids=${study}&minChessRating=2500`)).status).toBe(409);
  });

  it("saves a whole experiment from the command line, with its methods and provenance and no outside name", async () => {
    const save = (name: string): ReturnType<typeof cli> =>
      cli(["report", "experiment", experiment.id, "--out", join(lab.dataDir, name), "--data-dir", lab.dataDir]);
    expect((await save("report.pdf")).code).toBe(2);
    expect(existsSync(join(lab.dataDir, "report.pdf"))).toBe(false);
    expect(await save("report.html")).toMatchObject({ code: 0 });
    const html = readFileSync(join(lab.dataDir, "report.html"), "utf8");
    const { dataset, students } = await lab.lead.query(
      `{ dataset(id: "${experiment.datasetId}") { contentHash testHash } students { nodes { outsideName } } }`,
    );
    for (const fact of [
      dataset.contentHash,
      dataset.testHash,
      "The recipe was tiny, with the seed 42",
      "3 adapters",
      "Train pooled: Loss",
    ])
      expect(html).toContain(fact);
    expect(students.nodes).toHaveLength(3);
    for (const { outsideName } of students.nodes) expect(html).not.toContain(outsideName);
    expect(html).not.toMatch(/games\.pgn|<script|src=|href="[^#]/);
  });
});
