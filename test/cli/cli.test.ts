import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { createTestRecipes, smallPgn } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";

const folder = temporaryFolder();
const games = join(folder, "my games.pgn");
writeFileSync(games, `${smallPgn()}\n[White "a"]\n[Black "b"]\n\n1. e4 e5 2. Ke3 *\n`);
afterAll(() => rmSync(folder, { recursive: true }));

it("says what a file holds without making a data directory", async () => {
  const dataDir = join(folder, "unused");
  const { stdout } = await cli(["import", games, "--dry-run", "--json", "--data-dir", dataDir]);
  expect(JSON.parse(stdout)).toMatchObject({
    format: "pgn",
    read: smallPgn().match(/\[Event /g)?.length,
    skipped: [{ count: 1 }],
  });
  expect(existsSync(dataDir)).toBe(false);
});

it("takes a missing data directory for a slip, and does not answer from a new lab", async () => {
  const dataDir = join(folder, "mistyped");
  const answer = await cli(["jobs", "--data-dir", dataDir]);
  expect(answer).toMatchObject({ code: 1, stderr: expect.stringContaining(`There is no lab in ${dataDir}.`) });
  expect(existsSync(dataDir)).toBe(false);
});

it("exits with 2 for wrong usage and 1 for a failure", async () => {
  const answers = await Promise.all([
    cli(["run", games, "--seed", "soon"]),
    cli(["token", "create", "--role", "king"]),
    cli(["frobnicate"]),
    cli(["run", join(folder, "absent.pgn")]),
    cli(["--help"]),
  ]);
  expect(answers.map(({ code }) => code)).toEqual([2, 2, 2, 1, 0]);
  expect(answers[3].stderr).toContain("absent.pgn: there is no such file");
});

it("runs the main job on a running server, on one of its own, and by address", async ({ onTestFinished }) => {
  const lab = await TestLab.start();
  onTestFinished(() => lab.stop());
  await createTestRecipes(lab.lead);
  const run = ["run", games, "--students", "2", "--test-records", "30", "--recipe", "tiny", "--data-dir", lab.dataDir];

  const text = await cli(run);
  const token = (await cli(["token", "create", "--role", "viewer", "--data-dir", lab.dataDir])).stdout.trim();
  const remote = await cli(["query", "{ me { role } }", "--url", lab.url], { STUDENTSIM_TOKEN: token });
  expect(JSON.parse(remote.stdout)).toEqual({ data: { me: { role: "VIEWER" } } });

  await lab.kill("SIGTERM");
  // The import's server would be gone long before the run that shares it has finished.
  const importing = cli(["import", games, "--data-dir", lab.dataDir]);
  await expect.poll(() => existsSync(join(lab.dataDir, "server.json")), { interval: 10 }).toBe(true);
  const { systems } = JSON.parse((await cli([...run, "--json"])).stdout);
  expect(await importing).toMatchObject({ code: 0, stderr: expect.stringContaining("Waiting for another command") });
  expect(systems[0]).toMatchObject({ name: "studentsim", metrics: { fidelity: { n: 2 }, responsiveness: { n: 2 } } });
  expect(text.stdout).toMatch(new RegExp(`studentsim +│ compact │ ${systems[0].metrics.fidelity.mean.toFixed(3)} \\[`));

  const unknown = await cli(["import", games, "--students", "nobody", "--data-dir", lab.dataDir]);
  expect(unknown).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("nobody") });
});
