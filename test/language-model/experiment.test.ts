import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { importText, jobsOf, launch, readExperiment, settled } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { describeWith } from "../support/prerequisites.ts";

const CREATE_RECIPE = "mutation ($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }";
const LAUNCH = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";

/** Very short, as every record costs a CPU most of a second. */
const GAMES = ["ann", "ben", "cy", "di"]
  .flatMap((black) =>
    [1, 2, 3].map(
      (day) => `[White "rival of ${black} ${day}"]\n[Black "${black}"]\n[UTCDate "2025.01.0${day}"]\n
1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 { [%eval #1] Checkmate is now unavoidable. g6 was best. } 4. Qxf7# 1-0\n`,
    ),
  )
  .join("\n");

let lab: TestLab;
let datasetId: string;

beforeAll(async () => {
  lab = await TestLab.start();
  datasetId = await importText(lab.lead, "games.pgn", GAMES, {
    studentNames: ["ann", "ben"],
    trainRecords: 6,
    testRecords: 3,
  });
});
afterAll(() => lab.stop());

it("refuses a recipe that could not work, before anything is queued", async () => {
  const create = async (settings: object): Promise<string> =>
    (await lab.lead.refusal(CREATE_RECIPE, { input: { name: "mine", basedOn: "lora", settings } })).message;
  expect(await create({ baseModel: "--help" })).toContain("owner/name");
  expect(await create({ studentRecords: 10, studentEpochs: 1, studentWarmup: 30 })).toContain("learns nothing");
  expect(
    (await lab.lead.refusal(LAUNCH, { input: { datasetId, recipe: "paper", placement: { gpus: 0 } } })).message,
  ).toContain("GPU");
  expect((await lab.lead.query("{ experiments { totalCount } }")).experiments.totalCount).toBe(0);
});

describeWith("the trainer's Python", "an experiment on a small instruction model", () => {
  it("trains both stages, and evaluates them beside the untuned model", async () => {
    const settings = {
      pooledRecords: 8,
      pooledBatchSize: 2,
      studentRecords: 4,
      studentBatchSize: 2,
      loraRank: 4,
      guidedShare: 0.25,
    };
    await lab.lead.query(CREATE_RECIPE, { input: { name: "brief", basedOn: "lora-small", settings } });
    const id = await launch(lab.lead, datasetId, "brief");
    expect(await settled(lab.lead, id), JSON.stringify(await jobsOf(lab.lead, id))).toBe("SUCCEEDED");

    const { adapters, runs, jobs } = await readExperiment(
      lab.lead,
      id,
      `adapters { name baseModel records steps gpuHours versions downloadUrl parent { name } }
       runs { name metrics { missingAnswers fidelity { n } responsiveness { n } } simulator { family adapters { name } } }
       jobs { name curves { name values } }`,
    );
    const facts = {
      baseModel: "HuggingFaceTB/SmolLM2-135M-Instruct",
      gpuHours: 0,
      versions: { peft: expect.any(String), "base model": expect.stringMatching(/^[0-9a-f]{40}$/) },
    };
    const personal = { ...facts, records: 4, steps: 2, parent: { name: "pooled" } };
    expect(adapters).toMatchObject([
      { ...facts, name: "pooled", records: 8, steps: 4, parent: null },
      personal,
      personal,
    ]);

    const curves = Object.fromEntries(jobs[1].curves.map(({ name, values }: Json) => [name, values]));
    expect(Object.keys(curves)).toEqual(["learning rate", "loss", "tokens/s"]);
    expect(curves.loss[3]).toBeLessThan(curves.loss[0]);

    const answered = { metrics: { missingAnswers: 0, fidelity: { n: 2 }, responsiveness: { n: 2 } } };
    expect(runs).toMatchObject(
      Object.entries({ studentsim: 2, pooled: 1, "wrong-student": 2, base: 0 }).map(([name, length]) => ({
        ...answered,
        name,
        simulator: { family: "LANGUAGE_MODEL", adapters: { length } },
      })),
    );

    const folder = join(lab.dataDir, "download");
    mkdirSync(folder);
    writeFileSync(
      join(folder, "adapter.tar"),
      Buffer.from(await (await lab.lead.fetch(adapters[1].downloadUrl)).arrayBuffer()),
    );
    const listed = execFileSync("tar", ["-tf", join(folder, "adapter.tar")]).toString();
    expect(listed.trim().split("\n").sort()).toEqual(["adapter_config.json", "adapter_model.safetensors"]);
  });
});
