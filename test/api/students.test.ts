import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api, Json } from "../support/api.ts";
import { ended, readExperiment, readOne, smallPgn } from "../support/experiments.ts";
import { cli, TestLab } from "../support/lab.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const ADD = "mutation ($id: ID!, $uploadIds: [ID!]!) { addToDataset(id: $id, uploadIds: $uploadIds) { id } }";

let lab: TestLab;
let viewer: Api;
let experiment: { id: string; datasetId: string };
let studentId: string;

beforeAll(async () => {
  lab = await TestLab.start({ data: trainedData });
  viewer = await lab.as("VIEWER");
  experiment = await trainedExperiment(lab.lead);
  studentId = (await readOne(lab.lead, "dataset", experiment.datasetId, "students { id }")).students[0].id;
});
afterAll(() => lab?.stop());

describe("a student", () => {
  it("has records that can be paged, narrowed and searched, and a profile", async () => {
    const { train, test, outsideName } = await readOne(
      lab.lead,
      "student",
      studentId,
      "train { singleTurn } test { guided } outsideName",
    );
    const list = (filter: string): string =>
      `studentRecords(studentId: "${studentId}", first: 3, filter: { ${filter} })`;
    const { own, guided, found, studentProfile } = await viewer.query(`{
      own: ${list("split: TRAIN, kind: SINGLE_TURN")} { totalCount nodes { time } }
      guided: ${list("split: TEST, kind: GUIDED")} { totalCount }
      found: ${list('search: "KNIGHT"')} { nodes { record { guidance } } }
      studentProfile(studentId: "${studentId}")
    }`);
    expect([own.totalCount, own.nodes.length, guided.totalCount]).toEqual([train.singleTurn, 3, test.guided]);
    expect(found.nodes.map(({ record }: Json) => /knight/i.test(record.guidance))).toEqual([true, true, true]);
    expect(own.nodes[0].time).toBeNull();
    expect(studentProfile).toContain("Usual rating");
    expect(studentProfile).not.toContain(outsideName);
  });
});

describe("more files", () => {
  const add = async (id: string, text: string): Promise<object> => ({
    id,
    uploadIds: [await lab.lead.upload("more.pgn", text)],
  });

  it("make no version if they hold nothing new", async () => {
    const { datasetId } = experiment;
    expect((await lab.lead.refusal(ADD, await add(datasetId, smallPgn()))).message).toContain("already");
    const { id } = (await lab.lead.query(ADD, await add(datasetId, `${smallPgn()}\n`))).addToDataset;
    expect(await ended(lab.lead, "dataset", id)).toBe("FAILED");
    expect((await readOne(lab.lead, "dataset", id, "importJob { error }")).importJob.error).toContain(
      "change no record",
    );
    expect(await readExperiment(viewer, experiment.id, "isStale dataset { versions { version } }")).toEqual({
      isStale: false,
      dataset: { versions: [{ version: 1 }] },
    });
  });

  it("make a version with the same students, and leave the old adapters stale", async () => {
    const later = join(lab.dataDir, "later.pgn");
    writeFileSync(later, smallPgn().replaceAll('"2024.', '"2025.'));
    const added = await cli(["import", later, "--add-to", experiment.datasetId, "--json", "--data-dir", lab.dataDir]);
    expect(added.code, added.stderr).toBe(0);
    const { id } = JSON.parse(added.stdout).dataset;
    const { versions, adapters } = await readOne(
      lab.lead,
      "student",
      studentId,
      "adapters { isStale } versions { id pseudonym outsideName }",
    );
    expect(adapters).toEqual([{ isStale: true }]);
    expect(versions).toEqual([versions[0], { ...versions[0], id: expect.not.stringMatching(studentId) }]);
    const theirs = await viewer.query(`{ adapters(filter: { learnerOf: "${versions[1].id}" }) { totalCount } }`);
    expect(theirs.adapters.totalCount).toBe(1);
    expect((await lab.lead.refusal(ADD, await add(experiment.datasetId, "1. e4"))).message).toContain("version 2");

    const fields = "settings seed protocol";
    const { again } = await lab.lead.query(
      `mutation { again: retrainOnLatestVersion(id: "${experiment.id}") { id name isStale dataset { id } ${fields} } }`,
    );
    await lab.lead.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id: again.id });
    expect(again).toMatchObject({
      ...(await readExperiment(viewer, experiment.id, fields)),
      name: "Trained, version 2",
      isStale: false,
      dataset: { id },
    });
  });
});
