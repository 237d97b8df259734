import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestRecipes, importText, jobsOf, launch, settled, smallPgn } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { Postgres } from "../support/postgres.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("PostgreSQL", "storage faults", (initdb) => {
  let postgres: Postgres;
  let lab: TestLab;
  const health = async (): Promise<number> => (await lab.anonymous.fetch("/healthz")).status;

  beforeAll(async () => {
    postgres = new Postgres(initdb);
    lab = await TestLab.start({ env: { DATABASE_URL: postgres.url } });
  });

  afterAll(async () => {
    await lab.stop();
    postgres.remove();
  });

  it("refuses a second server on the same database", async () => {
    const folder = temporaryFolder();
    const second = await cli(["serve", "--port", "0", "--data-dir", folder], { DATABASE_URL: postgres.url });
    rmSync(folder, { recursive: true });
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another StudentSim Lab server") });
  });

  it("keeps nothing of an upload that is cut off", async () => {
    const unfinished = (): string[] => readdirSync(join(lab.dataDir, "files", "unfinished"));
    const headers = { Authorization: `Bearer ${lab.lead.token}`, "Content-Length": 1000 };
    const upload = request(`${lab.url}/files?name=a.pgn`, { method: "POST", headers }).on("error", () => {});
    upload.write("1. e4");
    await expect.poll(unfinished).toHaveLength(1);
    upload.destroy();
    await expect.poll(unfinished).toEqual([]);
    expect(readdirSync(join(lab.dataDir, "files"))).toEqual(["unfinished"]);
  });

  it("neither sends nor imports a file that was damaged on disk", async () => {
    const uploadId = await lab.lead.upload("a.pgn", smallPgn());
    writeFileSync(join(lab.dataDir, "files", uploadId), smallPgn().replace("Event", "event"));
    const download = await lab.lead.fetch(`/files/${uploadId}`);
    expect([download.status, await download.text()]).toEqual([500, expect.stringContaining("is damaged")]);
    const id = await launch(lab.lead, await importText(lab.lead, "b.pgn", "", { uploadIds: [uploadId] }), "compact");
    expect(await settled(lab.lead, id)).toBe("FAILED");
    expect((await jobsOf(lab.lead, id)).Import.error).toContain("damaged");
  });

  it("clears what a crash leaves between a file and its row, and nothing else", async () => {
    const kept = await lab.lead.upload("kept.txt", "kept");
    const [rowOnly, linkOnly, stranger] = [await lab.lead.upload("a.txt", "a"), randomUUID(), randomUUID()];
    const files = join(lab.dataDir, "files");
    rmSync(join(files, rowOnly));
    for (const id of [linkOnly, stranger]) writeFileSync(join(files, id), "");
    for (const id of [kept, rowOnly, linkOnly]) writeFileSync(join(files, "unfinished", id), "");

    await lab.lead.query("mutation { reclaimSpace }");
    expect(readdirSync(join(files, "unfinished"))).toEqual([]);
    expect([kept, linkOnly, stranger].map((id) => readdirSync(files).includes(id))).toEqual([true, false, true]);
    expect(await (await lab.lead.fetch(`/files/${rowOnly}`)).json()).toEqual({ error: "There is no such file." });
  });

  it("stops a job at its time limit, and does not try it again", async () => {
    await createTestRecipes(lab.lead);
    const id = await launch(lab.lead, await importText(lab.lead, "c.pgn", smallPgn(), { studentCount: 1 }), "endless");
    const pooled = async (): Promise<object> => (await jobsOf(lab.lead, id))["Train pooled"];
    await expect.poll(pooled).toMatchObject({ status: "RUNNING" });
    // The shortest limit is a minute, so the job is made older.
    const pool = new pg.Pool({ connectionString: postgres.url });
    await pool.query(`UPDATE jobs SET "timeLimitMinutes" = 1, "startedAt" = now() - interval '1 minute'
      WHERE kind = 'TRAIN_POOLED' AND status = 'RUNNING'`);
    await pool.end();
    await expect.poll(pooled).toMatchObject({ status: "FAILED", stopCause: "TIMED_OUT", attempt: 1 });
    await lab.lead.query("mutation ($id: ID!) { deleteExperiment(id: $id) }", { id });
  });

  it("says so while the database is away, hides the details, and carries on when it is back", async () => {
    postgres.stop();
    expect(await health()).toBe(503);
    const refusal = await lab.lead.refusal("{ datasets { totalCount } }");
    postgres.start();
    expect(refusal).toEqual({ code: "INTERNAL_SERVER_ERROR", message: expect.stringMatching(/^Something went wrong/) });
    await expect.poll(health).toBe(200);
    const id = await importText(lab.lead, "a.pgn", smallPgn());
    await expect
      .poll(() => lab.lead.query(`{ dataset(id: "${id}") { status } }`))
      .toEqual({ dataset: { status: "SUCCEEDED" } });
  });
});
