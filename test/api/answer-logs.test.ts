import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { cli, TestLab } from "../support/lab.ts";

const LOG = [
  "studentId,problemId,skill,startTime,correct",
  "Annabel,q1,area,2024-03-01 10:00,1",
  "Annabel,q1,angles,2024-03-01 10:00,1",
  "Annabel,q2,area,2024-03-04 10:30,0.5",
  "Bartholomew,q2,area,2024-03-02 09:00,1",
].join("\n");
const IMPORT = "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }";

let lab: TestLab;
let path: string;
let imported: Json;

beforeAll(async () => {
  lab = await TestLab.start();
  path = join(lab.dataDir, "log.csv");
  writeFileSync(path, LOG);
  imported = JSON.parse((await cli(["import", path, "--json", "--data-dir", lab.dataDir])).stdout);
});
afterAll(() => lab.stop());

it("imports a table of right and wrong as an answer log, as its dry run foretells", async () => {
  const reading = { kind: "ANSWER_LOG", read: 3, students: 2 };
  expect(imported).toMatchObject(reading);
  expect(JSON.parse((await cli(["import", path, "--dry-run", "--json"])).stdout)).toMatchObject(reading);
  const lists = await lab.lead.query(`{
    logs: datasets(filter: { kind: ANSWER_LOG }) {
      nodes { studentCount pool { guided } students { id } answerLog { answers items skills timeless } }
    }
    math: datasets(filter: { domain: MATH }) { totalCount }
  }`);
  expect(lists).toEqual({
    logs: {
      nodes: [
        { studentCount: 2, pool: null, students: [], answerLog: { answers: 3, items: 2, skills: 2, timeless: null } },
      ],
    },
    math: { totalCount: 0 },
  });
});

it("stores the students' names apart from their answers", () => {
  const folder = join(lab.dataDir, "files");
  const stored = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(join(folder, name)))
    .filter((bytes) => String(bytes) !== LOG)
    .map((bytes) => String(gunzipSync(bytes)));
  expect(stored).toHaveLength(2);
  expect(stored.filter((text) => text.includes("Annabel"))).toEqual(['"Annabel"\n"Bartholomew"\n']);
});

it("points to tracing wherever records are needed", async () => {
  const datasetId = imported.dataset.id;
  const launch = "mutation ($datasetId: ID!) { launchExperiment(input: { datasetId: $datasetId }) { id } }";
  const uploadIds = [await lab.lead.upload("log.csv", LOG)];
  const messages = [
    (await lab.lead.refusal(launch, { datasetId })).message,
    (await lab.lead.refusal(IMPORT, { input: { uploadIds, kind: "RECORDS" } })).message,
    await (await lab.lead.fetch(`/exports/datasets/${datasetId}.zip`)).text(),
  ];
  for (const message of messages) expect(message).toMatch(/answer log.*studentsim-lab trace/);
  expect(await lab.lead.refusal(IMPORT, { input: { uploadIds, testRecords: 5 } })).toMatchObject({
    field: "testRecords",
  });
});

it("previews an answer table's columns as a log's when asked", async () => {
  const uploadIds = [await lab.lead.upload("table.csv", "student,question,answer,key\na,q,B,B")];
  const { inspectUploads } = await lab.lead.query(
    `query ($uploadIds: [ID!]!) {
      inspectUploads(uploadIds: $uploadIds, kind: ANSWER_LOG) { isOnlyAnswerLog table { problem fields { key header } } }
    }`,
    { uploadIds },
  );
  expect(inspectUploads).toMatchObject({ isOnlyAnswerLog: false, table: { problem: null } });
  expect(inspectUploads.table.fields).toContainEqual({ key: "item", header: "question" });
});
