import {
  createWriteStream,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { type DataSource, type EntityManager, MigrationExecutor } from "typeorm";
import { afterAll, beforeAll, expect, it } from "vitest";
import { restore } from "../../server/backup/restore.ts";
import { takeSnapshot } from "../../server/backup/snapshot.ts";
import { writeBackup } from "../../server/backup/write-backup.ts";
import { connectDatabase, openDatabase } from "../../server/database/open-database.ts";
import { FileStore } from "../../server/files/file-store.ts";
import { readingsOf } from "../fixtures/readings.ts";
import type { Json } from "../support/api.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";
import { Postgres } from "../support/postgres.ts";
import { describeWith } from "../support/prerequisites.ts";
import { embeddedTablesIn, filesIn, tablesOf, withClient } from "./contents.ts";

const FIXTURE = "test/fixtures/format-1";
const PLAY = `query ($input: PlaygroundInput!) { playground(input: $input) {
  answers { simulator { name } unaided { answer } }
} }`;
const AWKWARD_VALUES = String.raw`
  INSERT INTO curve_points ("jobId", name, step, value)
    SELECT (SELECT id FROM jobs LIMIT 1), E'a "b"\n\\ \u2028 😀', step, value
    FROM unnest('{NaN,-Infinity,-0,5e-324,0.30000000000000004}'::float8[]) WITH ORDINALITY AS odd (value, step);
  UPDATE tracked_runs SET "startTime" = 9007199254740993, "createdAt" = '2027-01-01 00:00:00.000001+05:30';
  UPDATE jobs SET checkpoint = '{"z": 1.50,  "a": "\u0000", "z": 1e400}';
  INSERT INTO run_views (name, columns, search, "where", "orderBy", archived)
    VALUES ('', ARRAY['NULL', NULL, '{,}', ''], repeat('long ', 300000), 'null', '', '')`;

const folder = temporaryFolder();
const at = (name: string): string => join(folder, name);
let lab: TestLab;

beforeAll(async () => {
  expect(await cli(["restore", `${FIXTURE}.tar.gz`, "--data-dir", at("fixture")])).toMatchObject({ code: 0 });
  lab = await TestLab.start({ data: async () => at("fixture") });
});

afterAll(async () => {
  await lab?.stop();
  rmSync(folder, { recursive: true });
});

it("opens the stored lab of format 1, shows its results, and answers with its weights as they did", async () => {
  const readings = await readingsOf(lab.lead);
  expect(readings).toEqual(JSON.parse(readFileSync(`${FIXTURE}.json`, "utf8")));
  const [{ id, dataset }] = readings.experiments.nodes;
  const studentId = dataset.students[0].id;
  const { testRecords } = await lab.lead.query(`{
    testRecords(experimentId: "${id}", studentId: "${studentId}", filter: { kind: SINGLE_TURN }, first: 10) {
      nodes { key answers { simulator answer } }
    }
  }`);
  expect(testRecords.nodes).toHaveLength(10);
  for (const { key, answers } of testRecords.nodes) {
    const { playground } = await lab.lead.query(PLAY, { input: { studentId, record: key } });
    const given = playground.answers.map(({ simulator, unaided }: Json) => ({ simulator: simulator.name, ...unaided }));
    expect(given).toEqual(answers);
  }
});

it("embeds the PostgreSQL whose files existing data directories hold", () => {
  const control = readFileSync(at("fixture/database/global/pg_control"));
  const major = readFileSync(at("fixture/database/PG_VERSION"), "utf8").trim();
  const versions = { major, control: control.readUInt32LE(8), catalog: control.readUInt32LE(12) };
  expect(versions).toEqual({ major: "19", control: 1905, catalog: 202610061 });
});

it("refuses a damaged, truncated or newer backup, and leaves nothing", async () => {
  const whole = readFileSync(`${FIXTURE}.tar.gz`);
  const tar = gunzipSync(whole).toString("latin1");
  const packed = (text: string): Buffer => gzipSync(Buffer.from(text, "latin1"), { level: 0 });
  const cases: [Buffer, RegExp][] = [
    [whole.subarray(0, whole.length / 2), /cut short/],
    [whole.subarray(0, -1), /cut short/],
    [packed(tar.slice(0, tar.lastIndexOf("seal.json"))), /before its last entry/],
    [packed(tar.replace("[Event ", "[event ")), /do not match their hashes/],
    [packed(tar.replace('"format":1', '"format":2')), /newer/],
    [packed(tar.replace("Indexes1798898400000", "Unheard1798898400001")), /newer/],
    [Buffer.from("1. e4 e5"), /not a backup/],
  ];
  for (const [bytes, complaint] of cases) {
    writeFileSync(at("bad.tar.gz"), bytes);
    await expect(restore(at("bad.tar.gz"), at("refused"), undefined)).rejects.toThrow(complaint);
    expect(existsSync(at("refused"))).toBe(false);
  }
  await expect(restore(`${FIXTURE}.tar.gz`, at("fixture"), undefined)).rejects.toThrow("never overwrites");
});

describeWith("PostgreSQL", "moving between databases", (initdb) => {
  let postgres: Postgres;
  let source: DataSource;
  const connect = (url: string): Promise<DataSource> => connectDatabase({ options: { url } });
  const tablesAt = (url: string): Promise<Record<string, string[]>> => withClient({ connectionString: url }, tablesOf);

  async function newDatabase(name: string): Promise<string> {
    await source.query(`CREATE DATABASE ${name}`);
    return postgres.url.replace("/postgres?", `/${name}?`);
  }

  async function backUp(db: object, name: string, changes: object = {}): Promise<string> {
    const files = await FileStore.open(source.manager, at("moved/files"));
    const snapshot = await takeSnapshot({ db, files }, mkdtempSync(at("snapshot-")));
    await writeBackup({ ...snapshot, manifest: { ...snapshot.manifest, ...changes } }, createWriteStream(at(name)));
    return at(name);
  }

  beforeAll(async () => {
    postgres = new Postgres(initdb);
    source = await connect(postgres.url);
  });

  afterAll(async () => {
    await source.destroy();
    postgres.remove();
  });

  it("takes one moment of a lab that is being written to, into PostgreSQL", async () => {
    expect((await (await lab.as("VIEWER")).fetch("/exports/backup.tar.gz")).status).toBe(403);
    // The server must outlive a download that is given up, and clear it away.
    await (await lab.lead.fetch("/exports/backup.tar.gz")).body?.cancel();
    const mlflow = new Mlflow(lab.lead);
    let [written, isDone] = [0, false];
    async function write(): Promise<void> {
      await lab.lead.upload("meanwhile", `upload ${written}`);
      await mlflow.createRun({ run_name: "meanwhile" });
      written++;
    }
    await write();
    const backup = cli(["backup", at("live.tar.gz"), "--data-dir", lab.dataDir]).finally(() => {
      isDone = true;
    });
    while (!isDone) await write().then(() => setTimeout(20));
    expect(await backup).toMatchObject({ code: 0, stdout: expect.stringContaining("personal data") });
    expect(statSync(at("live.tar.gz")).mode & 0o777).toBe(0o600);
    await write();
    await lab.kill("SIGTERM");
    expect(readdirSync(join(lab.dataDir, "files/unfinished"))).toEqual([]);

    await restore(at("live.tar.gz"), at("moved"), postgres.url);
    const { sequences: _, ...moved } = await tablesAt(postgres.url);
    const original = await embeddedTablesIn(lab.dataDir);
    for (const [name, rows] of Object.entries(moved)) {
      const hasGrown = ["files", "tracked_runs", "audit_events"].includes(name);
      expect(rows, name).toEqual(hasGrown ? original[name].filter((row) => rows.includes(row)) : original[name]);
    }
    const [uploads, runs] = [moved.files, moved.tracked_runs].map((rows) =>
      rows.filter((row) => /meanwhile/.test(row)),
    );
    expect(runs.length).toBeGreaterThan(1);
    expect(runs.length).toBeLessThan(written);
    expect(uploads.length - runs.length).toBeOneOf([0, 1]);
    expect(original.files.length - moved.files.length).toBe(written - uploads.length);
    expect(filesIn(join(lab.dataDir, "files"))).toMatchObject(filesIn(at("moved/files")));
  });

  it("comes back exactly, though a file is deleted and a table emptied under the snapshot", async () => {
    await source.query(AWKWARD_VALUES);
    const files = await FileStore.open(source.manager, at("moved/files"));
    const [{ id: original }] = await source.query("SELECT id FROM files LIMIT 1");
    const [{ id: twin }] = await source.sql`
      INSERT INTO files (sha256, bytes) SELECT sha256, bytes FROM files WHERE id = ${original} RETURNING id`;
    linkSync(files.pathOf(original), files.pathOf(twin));

    let expected: Record<string, string[]> | undefined;
    let tries = 0;
    async function transaction(
      level: "REPEATABLE READ",
      work: (db: EntityManager) => Promise<unknown>,
    ): Promise<unknown> {
      const late = tries++ === 0 ? await files.write([Buffer.from("swept")], { name: "late" }) : null;
      return source.transaction(level, async (db) => {
        await db.query("SELECT 'The snapshot is of this moment.'");
        if (late) {
          await files.remove([late.id]);
          await source.query("SELECT setval('files_serial_seq', 1152921504606846977)");
        } else {
          expected = await tablesAt(postgres.url);
          await source.query("DELETE FROM assignments");
        }
        return work(db);
      });
    }
    const file = await backUp({ sql: source.sql.bind(source), transaction }, "back.tar.gz");
    expect((await restore(file, at("back"), undefined)).seal.unsoundFiles).toEqual([]);
    expect(expected?.assignments.length).toBeGreaterThan(0);
    expect(await embeddedTablesIn(at("back"))).toEqual(expected);
    expect(filesIn(at("back/files"))).toEqual(filesIn(at("moved/files")));
    expect(statSync(at(`back/files/${twin}`)).nlink).toBe(2);
  });

  it("queues running jobs again, names a damaged file, and leaves PostgreSQL empty if it fails", async () => {
    const [{ id }] = await source.query("SELECT id FROM files WHERE name = 'meanwhile' LIMIT 1");
    writeFileSync(at(`moved/files/${id}`), "rotten");
    await source.query(`
      INSERT INTO dispatches (executor, "ticketHash", "serverUrl", "endsWithServer", devices) VALUES ('slurm', '', '', false, '{}');
      UPDATE jobs SET status = 'RUNNING', "dispatchId" = (SELECT id FROM dispatches) WHERE kind = 'TRAIN_POOLED'`);
    const url = await newDatabase("running");
    mkdirSync(at("running"));
    writeFileSync(at("running/lab.yaml"), "");

    const misfit = await backUp(source.manager, "misfit.tar.gz", { sequences: { files_serial_seq: "-1" } });
    await expect(restore(misfit, at("running"), url)).rejects.toThrow("out of bounds");
    expect(await tablesAt(url)).toEqual({ sequences: [], keys: [] });
    const file = await backUp(source.manager, "running.tar.gz");
    await expect(restore(file, at("running"), postgres.url)).rejects.toThrow("has tables");
    expect(readdirSync(at("running"))).toEqual(["lab.yaml"]);

    expect(await restore(file, at("running"), url)).toMatchObject({ requeuedJobs: 1, seal: { unsoundFiles: [id] } });
    const { jobs, dispatches } = await tablesAt(url);
    expect(jobs.filter((job) => /,(RUNNING|QUEUED),/.test(job))).toEqual([
      expect.stringMatching(/TRAIN_POOLED.*,QUEUED,/),
    ]);
    expect(dispatches).toEqual([]);
  });

  it("restores an older release's backup at its own migration, and migrates it", async () => {
    const older = await connect(await newDatabase("older"));
    const migrator = new MigrationExecutor(older);
    await migrator.executeMigration((await migrator.getPendingMigrations())[0]);
    // A later migration drops this column of jobs, and queues the running ones.
    await older.query(`
      INSERT INTO datasets (name, domain, provenance, "sourceKind", "uploadIds", options)
        VALUES ('a', 'chess', 'SYNTHETIC', 'files', '{}', '{}');
      INSERT INTO jobs (kind, name, "datasetId", "dependencyIds", status, "lostInARow")
        SELECT 'IMPORT', 'Import', id, '{}', 'RUNNING', 1 FROM datasets;
      CREATE TABLE notes (note text)`);
    const file = await backUp(older.manager, "older.tar.gz").finally(() => older.destroy());
    const url = await newDatabase("upgraded");
    expect(await restore(file, at("upgraded"), url)).toMatchObject({ requeuedJobs: 0, foreignTables: ["notes"] });
    const { jobs, migrations } = await tablesAt(url);
    expect(jobs).toEqual([expect.stringContaining(",QUEUED,")]);
    expect(migrations).toEqual((await tablesAt(postgres.url)).migrations);
  });

  it("refuses a database that has a migration that it does not know", async () => {
    await source.query(
      "UPDATE migrations SET name = 'Unheard1798898400001' WHERE id = (SELECT max(id) FROM migrations)",
    );
    const before = await tablesAt(postgres.url);
    await expect(openDatabase({ options: { url: postgres.url } })).rejects.toThrow("newer StudentSim Lab");
    expect(await tablesAt(postgres.url)).toEqual(before);
  });
});
