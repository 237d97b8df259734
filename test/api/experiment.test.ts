import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import {
  createTestRecipes,
  importText,
  jobsOf,
  launch,
  readExperiment,
  settled,
  smallPgn,
} from "../support/experiments.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import { OPERATIONS, operationText } from "../support/schema-walk.ts";

describeOnBothDatabases("from a file to a comparison", {}, (lab) => {
  let datasetId: string;
  let id: string;
  const statuses = new Set<string>();

  beforeAll(async () => {
    const { lead } = lab();
    await createTestRecipes(lead);
    const socket = lead.socket();
    const next = ({ data }: Json): unknown => statuses.add(`${data.jobChanged.name} ${data.jobChanged.status}`);
    socket.subscribe({ query: "subscription { jobChanged { name status } }" }, { next, error() {}, complete() {} });
    datasetId = await importText(lead, "secret-name.pgn", smallPgn(), { studentCount: 3, testRecords: 40 });
    id = await launch(lead, datasetId, "tiny");
    expect(await settled(lead, id)).toBe("SUCCEEDED");
    await socket.dispose();
  });

  it("told subscribers of each job's progress", () => {
    expect([...statuses]).toEqual(expect.arrayContaining(["Train pooled RUNNING", "Train pooled SUCCEEDED"]));
  });

  it("compares four systems by their means over students", async () => {
    const { comparison } = await readExperiment(
      lab().lead,
      id,
      `comparison { complete provenance published { provenance }
         systems { name metrics { fidelity { mean n } } results { fidelity } }
         contrasts { metric baseline difference { mean } } controls { system } }`,
    );
    expect(comparison).toMatchObject({
      complete: true,
      provenance: "MEASURED",
      published: { provenance: "PUBLISHED" },
    });
    expect(comparison.systems.map(({ name }: Json) => name)).toEqual([
      "studentsim",
      "pooled",
      "wrong-student",
      "naive",
    ]);
    for (const { metrics, results } of comparison.systems) {
      expect(metrics.fidelity.n).toBe(3);
      expect(metrics.fidelity.mean).toBeCloseTo(
        (results[0].fidelity + results[1].fidelity + results[2].fidelity) / 3,
        12,
      );
    }
    const [studentsim, pooled] = comparison.systems.map(({ metrics }: Json) => metrics.fidelity.mean);
    expect(comparison.contrasts[0]).toEqual({
      metric: "fidelity",
      baseline: "pooled",
      difference: { mean: expect.closeTo(studentsim - pooled, 12) },
    });
    expect([comparison.contrasts.length, comparison.controls.length]).toEqual([6, 3]);
  });

  it("leads down to single positions that add up to the score", async () => {
    const { runs } = await readExperiment(
      lab().lead,
      id,
      "runs { results { fidelity singleTurnRecords student { id } } }",
    );
    const [{ fidelity, singleTurnRecords, student }] = runs[0].results;
    const { testRecords } = await lab().lead.query(
      `query ($id: ID!, $student: ID!) {
        testRecords(experimentId: $id, studentId: $student, first: 2, filter: { kind: SINGLE_TURN, matchedBy: "studentsim" }) {
          totalCount nodes { target answers { answer } } } }`,
      { id, student: student.id },
    );
    expect(testRecords.totalCount).toBe(Math.round(fidelity * singleTurnRecords));
    expect(testRecords.nodes[0].answers).toHaveLength(4);
    expect(testRecords.nodes[0].answers[0].answer).toBe(testRecords.nodes[0].target);
  });

  it("keeps each adapter's lineage, weights and curves", async () => {
    const fields =
      "adapters { kind sha256 downloadUrl parent { kind } student { pseudonym } job { curves { steps values } } }";
    const { adapters } = await readExperiment(lab().lead, id, fields);
    const personal = adapters.filter(({ kind }: Json) => kind === "STUDENT");
    expect(personal.map(({ parent, student }: Json) => `${parent.kind} ${student.pseudonym}`)).toEqual([
      "POOLED S01",
      "POOLED S02",
      "POOLED S03",
    ]);
    const weights = Buffer.from(await (await lab().lead.fetch(personal[0].downloadUrl)).arrayBuffer());
    expect(createHash("sha256").update(weights).digest("hex")).toBe(personal[0].sha256);
    expect(adapters[0].job.curves[0].values.length).toBeGreaterThan(0);
  });

  it("shows viewers no outside name and no file name, by any query", async () => {
    const { dataset } = await readExperiment(lab().lead, id, "dataset { students { id outsideName } }");
    const { outsideName } = dataset.students[0];
    const everything = async (role: "LEAD" | "VIEWER"): Promise<string> => {
      const api = await lab().as(role);
      const queries = OPERATIONS.filter(({ kind }) => kind === "query");
      const texts = queries.flatMap((query) =>
        [id, datasetId, dataset.students[0].id].map((each) => operationText(query, each, 2)),
      );
      return JSON.stringify(await Promise.all(texts.map((text) => api.send(text))));
    };
    const secrets = new RegExp(`${outsideName}|secret-name`);
    expect(await everything("LEAD")).toMatch(secrets);
    expect(await everything("VIEWER")).not.toMatch(secrets);
    const search = "query ($search: String) { students(filter: { search: $search }) { totalCount } }";
    expect((await lab().lead.query(search, { search: outsideName })).students.totalCount).toBe(1);
    expect((await (await lab().as("VIEWER")).query(search, { search: outsideName })).students.totalCount).toBe(0);
  });

  it("fails a file with nothing usable, says why, and blocks what waited for it", async () => {
    const { lead } = lab();
    const doomed = await launch(lead, await importText(lead, "notes.pgn", "Shopping list\n"), "tiny");
    expect(await settled(lead, doomed)).toBe("FAILED");
    const jobs = await jobsOf(lead, doomed);
    expect(jobs.Import).toMatchObject({
      status: "FAILED",
      stopCause: "BAD_INPUT",
      attempt: 1,
      error: expect.stringContaining("notes.pgn"),
    });
    expect(jobs["Evaluate studentsim"].status).toBe("BLOCKED");
  });

  it("deletes a dataset only after its experiments, and then leaves no file", async () => {
    const { lead, dataDir } = lab();
    const deleteDataset = "mutation ($id: ID!) { deleteDataset(id: $id) }";
    expect(await lead.refusal(deleteDataset, { id: datasetId })).toMatchObject({ code: "CONFLICT" });
    const { experiments, datasets } = await lead.query("{ experiments { nodes { id } } datasets { nodes { id } } }");
    for (const experiment of experiments.nodes)
      await lead.query("mutation ($id: ID!) { deleteExperiment(id: $id) }", experiment);
    for (const dataset of datasets.nodes) await lead.query(deleteDataset, dataset);
    expect(readdirSync(join(dataDir, "files"))).toEqual(["unfinished"]);
  });
});
