/** A server with little memory, and a disk that a test can fill. */

import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { getIntrospectionQuery } from "graphql";
import pg from "pg";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { MAX_LINE_CHARACTERS } from "../../formats/limits.ts";
import { startEmbedded } from "../../server/database/embedded.ts";
import type { Json } from "../support/api.ts";
import { importText, smallPgn } from "../support/experiments.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";

const MIB = 2 ** 20;
const HEAP_MEGABYTES = 192;
const IMPORT = "mutation ($studyId: ID!, $id: ID!) { importResponses(studyId: $studyId, uploadId: $id) { id } }";

const disk = temporaryFolder();
const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=256m", "tmpfs", disk]).status === 0;
let lab: TestLab;

beforeAll(async () => {
  vi.stubEnv("TMPDIR", disk);
  const starting = TestLab.start({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}` } });
  vi.unstubAllEnvs();
  lab = await starting;
});

afterAll(async () => {
  await lab?.stop();
  if (isMounted) execFileSync("umount", ["--lazy", disk]);
  rmSync(disk, { recursive: true });
});

function fillDisk(bytesLeft: number): void {
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(join(disk, "ballast"), Buffer.alloc(bavail * bsize - bytesLeft));
}

const repeated = (bytes: Uint8Array, times: number): Buffer => Buffer.concat(Array(times).fill(bytes));

it("refuses an upload of 17 GiB before it is sent", async () => {
  const headers = { Authorization: `Bearer ${lab.lead.token}`, "Content-Length": 17 * 2 ** 30 };
  const upload = request(`${lab.url}/files?name=a.pgn`, { method: "POST", headers });
  upload.flushHeaders();
  const [response] = await once(upload, "response");
  expect([response.statusCode, await text(response)]).toEqual([413, expect.stringContaining("16 GiB at most")]);
  upload.destroy();
});

it.each([
  ["4 GiB of blank lines", "a.jsonl.gz", () => repeated(gzipSync("\n".padStart(MIB)), 4096), "expands far more"],
  ["a zip of blank lines", "a.zip", () => zipSync({ "a.csv": Buffer.alloc(32 * MIB, "\n") }), "expands far more"],
  ["an endless line", "a.jsonl", () => Buffer.alloc(8 * MAX_LINE_CHARACTERS, "x"), "longer than the limit"],
  ["an endless cell", "a.csv", () => `condition,fen,wrong_move,guidance\n"${"x".repeat(8 * MIB)}`, "row 2"],
])("refuses %s", async (_what, name, content, cause) => {
  const id = await lab.lead.upload(name, content());
  const { createStudy } = await lab.lead.query('mutation { createStudy(input: { name: "A" }) { id } }');
  const refusal = await lab.lead.refusal(IMPORT, { studyId: createStudy.id, id });
  expect(refusal).toMatchObject({ code: "BAD_USER_INPUT", message: expect.stringContaining(cause) });
});

it("refuses a stranger's short queries that would have vast answers", async () => {
  const aliased = (count: number, field: string): string =>
    Array.from({ length: count }, (_, index) => `a${index}: ${field}`).join(" ");
  const doubling = Array.from(
    { length: 40 },
    (_, index) => `fragment f${index} on Query { ...f${index + 1} ...f${index + 1} }`,
  );
  const fragments = `{ ...f0 } ${doubling.join(" ")} fragment f40 on Query { needsFirstLead }`;
  expect(await lab.anonymous.refusal(fragments)).toMatchObject({ message: "Maximum fragment reuse exceeded" });
  const introspection = `{ __schema { ${aliased(90, "types { ...type }")} } }
    fragment type on __Type { fields { type { ofType { fields { ${aliased(90, "description")} } } } } }`;
  expect(await lab.anonymous.refusal(introspection)).toMatchObject({ code: "TOO_COSTLY" });
  const options = { specifiedByUrl: true, schemaDescription: true, inputValueDeprecation: true, oneOf: true };
  expect(await lab.anonymous.query(getIntrospectionQuery(options))).toHaveProperty("__schema.types");
});

it("says that the disk is full, keeps nothing half-written, and carries on once there is room", async ({ skip }) => {
  skip(!isMounted, "needs the right to mount a tmpfs");
  const mlflow = new Mlflow(lab.lead);
  const run_id = await mlflow.createRun();
  const files = (): string[] => readdirSync(join(lab.dataDir, "files"), { recursive: true, encoding: "utf8" });
  const before = files();
  fillDisk(34 * MIB);

  const upload = await lab.lead.fetch("/files?name=a.pgn", { method: "POST", body: Buffer.alloc(20 * MIB) });
  expect([upload.status, await upload.text()]).toEqual([507, expect.stringContaining("disk is full")]);
  expect(files()).toEqual(before);

  let points = 0;
  async function log(): Promise<void> {
    const metrics = Array.from({ length: 5000 }, (_, index) => points + index).map((step) => ({
      key: "loss",
      value: Math.sin(step),
      timestamp: step,
      step,
    }));
    await mlflow.call("runs/log-batch", { run_id, metrics });
    points += metrics.length;
  }
  async function logWithoutEnd(): Promise<never> {
    for (;;) await log();
  }
  await expect(logWithoutEnd()).rejects.toThrow("INTERNAL_ERROR: The server's disk is full");
  expect((await mlflow.run(run_id)).info.run_id).toBe(run_id);
  await lab.lead.query(`mutation { deleteTrackedRun(id: "${await mlflow.createRun()}") }`);

  rmSync(join(disk, "ballast"));
  await log();
  expect((await mlflow.history(run_id, "loss")).map(({ step }) => step)).toEqual([...Array(points).keys()]);
  const id = await importText(lab.lead, "a.pgn", smallPgn(), { studentCount: 1 });
  const status = async (): Promise<Json> =>
    (await lab.lead.query(`{ dataset(id: "${id}") { status } }`)).dataset.status;
  await expect.poll(status).toBe("SUCCEEDED");
});

it("stops, and does not hang, when even the database's log finds no room", async ({ skip }) => {
  skip(!isMounted, "needs the right to mount a tmpfs");
  await lab.kill("SIGTERM");
  const onLost = vi.fn();
  const { options } = await startEmbedded(join(lab.dataDir, "database"), onLost);
  const client = new pg.Client({ host: options.host, user: "postgres" }).on("error", () => {});
  await client.connect();
  await client.query("UPDATE tracked_runs SET name = 'acknowledged'");
  fillDisk(0);
  async function writeWithoutEnd(): Promise<never> {
    for (;;) await client.query("SELECT pg_logical_emit_message(true, '', repeat('x', 1000000))");
  }
  await expect(writeWithoutEnd()).rejects.toThrow("terminated");
  await expect.poll(() => onLost.mock.calls).toEqual([[expect.stringContaining("disk is full")]]);

  rmSync(join(disk, "ballast"));
  await lab.restart();
  expect((await lab.lead.query("{ trackedRuns { nodes { name } } }")).trackedRuns.nodes).toEqual([
    { name: "acknowledged" },
  ]);
});
