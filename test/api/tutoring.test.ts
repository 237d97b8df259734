import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { syntheticPgn } from "../../seeds/demo-cohort.ts";
import type { Json } from "../support/api.ts";
import { readExperiment, settled } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { MockOpenAI } from "../support/mock-openai.ts";

const TRAIN = "mutation ($input: TrainTutorsInput!) { trainTutors(input: $input) { id } }";
const SMALL = { trainPositions: 120, heldOutPositions: 60, gateExamples: 400, steps: 12, studyPositions: 6 };
/** A simulator must have learned to follow hints before a tutor can gain by giving them. */
const ATTENTIVE = { guidedShare: 0.9, pooledEpochs: 1, pooledMaxExamples: 8000, adapterMaxExamples: 100 };

const mock = await MockOpenAI.start();
mock.behave = () => "e2e4";
const folder = temporaryFolder();
const [config, games] = [join(folder, "lab.yaml"), join(folder, "games.pgn")];
writeFileSync(config, `endpoints: { local: { kind: compatible, model: llama, baseUrl: "${mock.url}/v1" } }`);
writeFileSync(games, syntheticPgn({ seed: 1, students: 8, gamesPerStudent: 10, poolGames: 60 }));
const lab = await TestLab.start({ args: ["--config", config] });
afterAll(async () => {
  await lab.stop();
  mock.stop();
  rmSync(folder, { recursive: true });
});

describe("tutor training", () => {
  const query = (text: string, variables?: object): Promise<Json> => lab.lead.query(text, variables);
  const read = async (id: string, fields: string): Promise<Json> =>
    (await query(`query ($id: ID!) { tutorTraining(id: $id) { ${fields} } }`, { id })).tutorTraining;
  const createRecipe = (name: string, settings: object, basedOn = "tutor-compact-quick"): Promise<Json> =>
    query("mutation ($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }", {
      input: { name, basedOn, settings },
    });
  let first: Json;

  it("trains two conditions from the command line, says why not three, and drafts their study", async () => {
    await createRecipe("small", SMALL);
    await createRecipe("attentive", ATTENTIVE, "compact-quick");
    const args = ["run", games, "--students", "8", "--recipe", "attentive", "--tutor-recipe", "small", "--json"];
    const { stdout, stderr } = await cli([...args, "--data-dir", lab.dataDir]);
    expect(stdout, stderr).not.toBe("");
    first = JSON.parse(stdout);
    const [start, trained] = first.systems.slice(-2);
    expect([start.name, trained.name]).toEqual(["tutor-no-rl", "tutor-studentsim"]);
    expect(trained.metrics.reward).toMatchObject({ n: 8 });
    expect(trained.metrics.reward.mean).toBeGreaterThan(start.metrics.reward.mean);
    expect(trained.metrics.statesAnswer.mean).toBeLessThan(start.metrics.statesAnswer.mean);
    expect(first.tutors.notes).toContain("No endpoint was chosen, so there is no tutor-gpt condition.");

    const { study, conditions } = await read(
      first.tutors.id,
      "study { state conditions { name itemCount } } conditions { trainJob { curves { name values } } }",
    );
    expect(study).toEqual({ state: "DRAFT", conditions: [start, trained].map(({ name }) => ({ name, itemCount: 6 })) });
    const curves = Object.fromEntries(conditions[1].trainJob.curves.map(({ name, values }: Json) => [name, values]));
    expect(Object.keys(curves)).toEqual(
      expect.arrayContaining(["reward", "move quality", "style gate", "perception gate"]),
    );
    expect(curves.KL[0]).toBe(0);
    expect(curves.KL.at(-1)).toBeGreaterThan(0);
  });

  it("exports its checks, and draws its reward in the report", async () => {
    const exported = async (extension: string): Promise<string> =>
      (await lab.lead.fetch(`/exports/reports/tutors.${extension}?ids=${first.tutors.id}`)).text();
    const rewards = first.systems
      .slice(-2)
      .flatMap(({ metrics: { reward } }: Json) => [reward.mean, reward.low, reward.high, reward.n]);
    expect(await exported("csv")).toContain(`"Held-out reward",${rewards},"Measured","Not ratings`);
    expect(await exported("html")).toContain('<div role="img" aria-label="Reward">');
  });

  it("shows the rollouts behind the checks, but not those that are being rated blind", async () => {
    const fields = "heldOutPositions(first: 1000) { nodes { studentId rollouts { reward } } }";
    const { nodes } = (await read(first.tutors.id, fields)).heldOutPositions;
    const students = new Set(nodes.map(({ studentId }: Json) => studentId));
    let reward = 0;
    for (const student of students) {
      const own = nodes.filter(({ studentId }: Json) => studentId === student);
      for (const { rollouts } of own) reward += rollouts[1].reward / own.length / students.size;
    }
    expect(reward).toBeCloseTo(first.systems.at(-1).metrics.reward.mean, 9);

    await query("mutation ($id: ID!) { openStudy(id: $id, acceptGiveaways: true) { id } }", first.tutors.study);
    expect((await read(first.tutors.id, fields)).heldOutPositions.nodes).toHaveLength(nodes.length - 6);
  });

  it("adds the GPT condition against an endpoint, rewards with a student's adapter, and names a confound", async () => {
    const { experimentId } = first;
    await createRecipe("uneven", { ...SMALL, steps: 2, positionsPerStep: 4, gatesForGpt: false });
    const { adapters } = await readExperiment(lab.lead, experimentId, "adapters { id name kind }");
    const adapter = adapters.find(({ kind }: Json) => kind === "STUDENT");
    const input = { experimentId, recipe: "uneven", endpoint: "local", adapterId: adapter.id };
    const { id } = (await query(TRAIN, { input })).trainTutors;
    expect(await settled(lab.lead, experimentId)).toBe("SUCCEEDED");

    const { comparison, conditions, study } = await read(
      id,
      `study { conditions { name } } comparison { confounds aspects { name values } }
       conditions { trainJob { usage { requests } } }`,
    );
    expect(study.conditions.map(({ name }: Json) => name)).toEqual(["tutor-no-rl", "tutor-gpt", "tutor-studentsim"]);
    expect(mock.received.length).toBeGreaterThan(30);
    expect(conditions.map(({ trainJob }: Json) => trainJob.usage?.requests)).toEqual([
      undefined,
      mock.received.length,
      undefined,
    ]);
    expect(comparison.aspects).toContainEqual({
      name: "Who revises the move",
      values: ["none", "local, prompted", `the simulator of ${adapter.name}`],
    });
    expect(await read(id, "episodes { searched }")).toEqual({ episodes: { searched: 0 } });
    expect(comparison.confounds).toEqual([expect.stringContaining("Only tutor-studentsim is gated")]);

    await query("mutation ($id: ID!) { deleteTutorTraining(id: $id) }", { id });
    expect((await query("{ studies { totalCount } }")).studies.totalCount).toBe(2);
  });

  it("keeps tutors' recipes and simulators' apart", async () => {
    const { experimentId, datasetId } = first;
    expect(await lab.lead.refusal(TRAIN, { input: { experimentId, recipe: "compact" } })).toMatchObject({
      field: "recipe",
    });
    const launch = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";
    expect(await lab.lead.refusal(launch, { input: { datasetId, recipe: "small" } })).toMatchObject({
      field: "recipe",
    });
  });
});
