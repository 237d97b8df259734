import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { type ClientRequest, request } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, expect, it, vi } from "vitest";
import { readEnvironment, readSettings } from "../../server/settings.ts";
import type { Json } from "../support/api.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { filesIn } from "./contents.ts";

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

function directoryWith(files: Record<string, string>): string {
  const directory = join(folder, String(readdirSync(folder).length));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return directory;
}

it.each([
  [["serve", "--port", "0"], { "format.json": '{"format": 2}', "lab.yaml": "newSetting: 1" }, "newer StudentSim Lab"],
  [["token", "create"], { "format.json": '{"format": 1, "migrations": ["Unheard1"]}' }, "newer StudentSim Lab"],
  [["serve", "--port", "0"], { "lab.yaml": "retries: { lost: -1 }" }, "lab.yaml: retries.lost"],
])("refuses %j on %j, and touches nothing", async (command, files, complaint) => {
  const directory = directoryWith({ ...files, "server.json": "{}" });
  const state = (): unknown => [filesIn(directory), statSync(directory, { bigint: true }).mtimeNs];
  const before = state();
  const refusal = await cli([...command, "--data-dir", directory]);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining(complaint) });
  expect(state()).toEqual(before);
});

it.each([
  [{ "database/PG_VERSION": "20\n" }, "is PostgreSQL 20"],
  [{ "format.json": "{" }, "is damaged"],
  [{ "restoring/tables": "" }, "cut short"],
])("says what is wrong with %j", (files, complaint) => {
  expect(() => readSettings(directoryWith(files))).toThrow(complaint);
});

it("does not open a lab on the database that it does not use", ({ onTestFinished }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const on = (database: string): string => directoryWith({ "format.json": JSON.stringify({ format: 1, database }) });
  vi.stubEnv("DATABASE_URL", "");
  expect(() => readSettings(on("postgresql"))).toThrow(": set DATABASE_URL");
  vi.stubEnv("DATABASE_URL", "postgresql://unused");
  expect(() => readSettings(on("embedded"))).toThrow(": unset DATABASE_URL");
});

it.each(["DATABASE_URL", "STUDENTSIM_LANGUAGETOOL_URL"])("names a wrong %s, and does not quote it", (name) => {
  expect(() => readEnvironment({ [name]: "user:hunter2" })).toThrow(new RegExp(`^${name} must(?!.*hunter2)`));
});

it("finishes a request in flight when it is stopped, cuts off one that stalls, and logs it all", async ({
  onTestFinished,
}) => {
  const lab = await TestLab.start();
  onTestFinished(() => lab.stop());
  await lab.anonymous.fetch("/files?name=ada.pgn", { method: "POST" });
  const headers = { Authorization: `Bearer ${lab.lead.token}`, "Content-Length": 8 };
  const [slow, stalled] = [1, 2].map(
    (): ClientRequest => request(`${lab.url}/files?name=ada.pgn`, { method: "POST", headers }),
  );
  for (const upload of [slow, stalled]) upload.write("1. e4");
  await expect.poll(() => readdirSync(join(lab.dataDir, "files/unfinished"))).toHaveLength(2);

  const [cutOff, closed] = [once(stalled, "error"), once(lab.process, "close")];
  lab.process.kill("SIGTERM");
  await expect.poll(() => lab.anonymous.fetch("/healthz").catch(() => "refused")).toBe("refused");
  lab.process.kill("SIGTERM");
  const [response] = await once(slow.end(" e5"), "response");
  const { id } = (await json(response)) as Json;
  await cutOff;
  expect(await closed).toEqual([0, null]);
  expect(statSync(join(lab.dataDir, "files", id)).size).toBe(8);
  expect(existsSync(join(lab.dataDir, "server.json"))).toBe(false);

  const lines = lab.stderr.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: "info", msg: "Started.", database: "embedded" },
    { level: "info", msg: "A request failed.", method: "POST", status: 401 },
    { level: "info", msg: "Stopping.", signal: "SIGTERM" },
    { level: "warn", requests: 1 },
    { level: "info", msg: "Stopped." },
  ]);
  for (const secret of ["ada.pgn", lab.lead.token, lab.joinUrl]) expect(lab.stderr).not.toContain(secret);
});
