import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { ended, readOne } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { MockLichess } from "../support/mock-lichess.ts";

const IMPORT =
  "mutation ($input: ImportFromLichessInput!) { dataset: importFromLichess(input: $input) { id fetchJob { id } } }";
const FETCH =
  "mutation ($id: ID!, $usernames: [String!]) { job: fetchNewGames(datasetId: $id, usernames: $usernames) { id } }";
const CANCEL = "mutation ($id: ID!) { cancelJob(id: $id) { id } }";
const PATIENCE = { timeout: 120_000, interval: 150 };

let lab: TestLab;
let lichess: MockLichess;

beforeAll(async () => {
  lichess = await MockLichess.start();
  const file = join(temporaryFolder(), "lab.yaml");
  writeFileSync(file, JSON.stringify({ lichess: { baseUrl: lichess.url, tokenVariable: "LICHESS_TOKEN" } }));
  lab = await TestLab.start({ args: ["--config", file, "--slots", "2"], env: { LICHESS_TOKEN: "lip_test" } });
});
afterAll(async () => {
  await lab?.stop();
  lichess.stop();
});

describe("Lichess", () => {
  let datasetId: string;
  const command = async (...args: string[]): Promise<Json> => {
    const { code, stdout, stderr } = await cli(["lichess", ...args, "--json", "--data-dir", lab.dataDir]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  it("gives players' latest games, whose names only leads see", async () => {
    lichess.played.set("ann", 9).set("bob", 4).set("carol", 5);
    const imported = await command("Ann", "bob", "--max-games", "6");
    datasetId = imported.dataset.id;
    expect(imported).toMatchObject({ read: 10, dataset: { studentCount: 2 } });
    const [{ query, authorization }] = lichess.requests;
    expect([authorization, query.get("evals"), query.get("clocks")]).toEqual(["Bearer lip_test", "true", "true"]);
    const seen = await readOne(
      await lab.as("VIEWER"),
      "dataset",
      datasetId,
      "name lichessUsernames fetchJob { name phase } report { notes }",
    );
    expect(JSON.stringify(seen)).not.toMatch(/\b(ann|bob)\b/i);
  });

  it("makes a version of new games alone, and keeps the games of a closed account", async () => {
    const fetched = async (usernames?: string[]): Promise<Json> => {
      const { id } = (await lab.lead.query(FETCH, { id: datasetId, usernames })).job;
      await ended(lab.lead, "job", id);
      return readOne(lab.lead, "job", id, "status error dataset { versions { version } }");
    };
    expect(await fetched(["nobody"])).toMatchObject({
      status: "FAILED",
      error: expect.stringContaining('no player "nobody"'),
    });
    expect(await fetched()).toMatchObject({ status: "SUCCEEDED", dataset: { versions: [{ version: 1 }] } });

    lichess.played.set("ann", 11).delete("bob");
    const { read: games, dataset } = await command("--update", datasetId, "carol");
    expect([games, dataset.version]).toEqual([10 + 2 + 5, 2]);
    expect((await readOne(lab.lead, "dataset", dataset.id, "students { pseudonym outsideName }")).students).toEqual([
      { pseudonym: "S01", outsideName: "ANN" },
      { pseudonym: "S02", outsideName: "BOB" },
      { pseudonym: "S03", outsideName: "CAROL" },
    ]);
  });

  it("is asked by one job at a time, and by none in the minute after a 429", async () => {
    expect(await lab.lead.refusal(IMPORT, { input: { usernames: ["../account"] } })).toMatchObject({
      field: "usernames",
    });
    lichess.faults = [429];
    const before = lichess.requests.length;
    const start = async (): Promise<{ id: string }> =>
      (await lab.lead.query(IMPORT, { input: { usernames: ["ann"] } })).dataset.fetchJob;
    const [first, second] = [await start(), await start()];
    await expect
      .poll(() => readOne(lab.lead, "job", first.id, "checkpointedAt"), PATIENCE)
      .toEqual({ checkpointedAt: expect.any(String) });
    expect(await readOne(lab.lead, "job", second.id, "status attempt")).toEqual({ status: "QUEUED", attempt: 0 });
    await lab.lead.query(CANCEL, first);
    await expect
      .poll(() => readOne(lab.lead, "job", second.id, "phase"), PATIENCE)
      .toEqual({ phase: expect.stringContaining("An earlier fetch") });
    await lab.lead.query(CANCEL, second);
    expect(lichess.requests.length - before).toBe(1);
  });

  it("forgets the account of someone who is erased, and their name in every version", async () => {
    const mutation = 'mutation { eraseStudent(person: { name: "ann", domain: CHESS }) { id } }';
    const { id } = (await lab.lead.query(mutation)).eraseStudent;
    await expect
      .poll(() => readOne(lab.lead, "erasure", id, "completedAt"), PATIENCE)
      .toEqual({ completedAt: expect.any(String) });
    const { versions } = await readOne(
      lab.lead,
      "dataset",
      datasetId,
      "versions { lichessUsernames students { outsideName } }",
    );
    expect(versions.map(({ students }: Json) => students.map(({ outsideName }: Json) => outsideName))).toEqual([
      ["BOB"],
      ["BOB", "CAROL"],
    ]);
    expect(versions[1].lichessUsernames.map((name: string) => name.toLowerCase())).toEqual(["bob", "carol"]);
  });
});
