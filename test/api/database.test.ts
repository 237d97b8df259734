import { rmSync } from "node:fs";
import { join } from "node:path";
import { graphql } from "graphql";
import type { DataSource } from "typeorm";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import type { Backend } from "../../server/database/backend.ts";
import { startEmbedded } from "../../server/database/embedded.ts";
import { openDatabase } from "../../server/database/open-database.ts";
import { Loaders } from "../../server/graphql/loaders.ts";
import { createSchema } from "../../server/graphql/schema.ts";
import type { Lab } from "../../server/lab.ts";
import { discardUnfinishedImports, removeImportedRatings } from "../../server/study-results/rating-import.ts";
import { readRatings } from "../../server/study-results/ratings.ts";
import { importText, launch } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { draftStudy, importFile, moveStudy, responsesCsv } from "../support/studies.ts";

let lab: TestLab;
let backend: Backend;
let source: DataSource;

beforeAll(async () => {
  lab = await TestLab.start({ args: ["--slots", "0"] });
  for (let count = 0; count < 8; count++) await launch(lab.lead, await importText(lab.lead, "a.pgn", ""), "compact");
  const study = await draftStudy(lab.lead, responsesCsv(2));
  await moveStudy(lab.lead, "close", study);
  for (const rows of [["early,P1"], ["early,P2", "late,P1"]]) {
    const lines = rows.map((row) => `${row},quokka,1,3,3`);
    const csv = ["rater,position,condition,accuracy,guidance,personalization", ...lines].join("\n");
    await importFile(lab.lead, "importRatings", study, csv);
  }
  await lab.kill("SIGTERM");
  backend = await startEmbedded(join(lab.dataDir, "database"), console.error);
  source = await openDatabase(backend);
});

afterAll(async () => {
  await source.destroy();
  await backend.close();
  rmSync(lab.dataDir, { recursive: true });
});

it("has migrations that give exactly the tables of the entities", async () => {
  expect((await source.driver.createSchemaBuilder().log()).upQueries.map(({ query }) => query)).toEqual([]);
});

it("runs the embedded database with fsync", async () => {
  expect(await source.query("SHOW fsync")).toEqual([{ fsync: "on" }]);
});

it("takes no more statements for eight experiments than for one", async () => {
  const schema = createSchema();
  const statements = vi.spyOn(source.logger, "logQuery");
  async function statementsFor(first: number): Promise<number> {
    statements.mockClear();
    const { errors } = await graphql({
      schema,
      source: `{ experiments(first: ${first}) { nodes {
        progress provenance comparison { verdict }
        dataset { importJob { id } sourceFiles { name } students { adapters { id } } experiments { id } }
        jobs { curves { name } dependencies { dataset { id } } }
        runs { simulator { adapters { id } runs { id } } job { id } results { id } } } } }`,
      contextValue: { lab: { db: source.manager }, loaders: new Loaders(source.manager), actor: { role: "LEAD" } },
    });
    expect(errors).toBeUndefined();
    return statements.mock.calls.length;
  }
  const forOne = await statementsFor(1);
  expect(forOne).toBeGreaterThan(5);
  expect(await statementsFor(8)).toBeLessThanOrEqual(forOne);
});

it("removes what an unfinished import of ratings has stored, and nothing earlier", async () => {
  // As if the server had been killed just before the second import lifted its mark.
  await source.query(`UPDATE studies SET "importingAfter" = jsonb_build_object(
    'annotator', (SELECT min(serial) FROM annotators), 'assignment', (SELECT min(serial) FROM assignments))`);
  const stored = (): Promise<object[]> =>
    source.query(`SELECT label, count(assignments.id) AS ratings FROM annotators
      LEFT JOIN assignments ON "annotatorId" = annotators.id GROUP BY label ORDER BY label`);
  expect(await stored()).toHaveLength(2);
  await discardUnfinishedImports(source.manager);
  expect(await stored()).toEqual([{ label: "early", ratings: 1 }]);
  expect(await source.query(`SELECT "importingAfter" FROM studies`)).toEqual([{ importingAfter: null }]);
});

it("reads a study's ratings again if imported ones are removed while it reads", async () => {
  const db = source.manager;
  const [{ id }] = await source.query("SELECT id FROM studies");
  expect(await readRatings(db, id)).not.toEqual([]);
  const sql = db.sql.bind(db);
  vi.spyOn(db, "sql").mockImplementation(async (text, ...values) => {
    const rows = await sql(text, ...values);
    if (text.join().includes("FROM assignments")) await removeImportedRatings({ db } as Lab, id, "A lead");
    return rows;
  });
  expect(await readRatings(db, id)).toEqual([]);
});
