import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { EXAMPLES } from "../../web/features/explorer/examples.ts";
import { sanOf } from "../../web/shared/chess/notation.ts";
import type { Json } from "../support/api.ts";
import {
  accessibilityViolations,
  BrowserLab,
  confirm,
  idIn,
  press,
  shown,
  tableText,
  visit,
} from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const TINY_TUTOR = {
  trainPositions: 40,
  heldOutPositions: 9,
  gateExamples: 100,
  fitEpochs: 1,
  steps: 2,
  positionsPerStep: 4,
  studyPositions: 2,
};

describeWith("Chromium", "tutor training", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });
  let page: Page;
  let id: string;
  const read = async (fields: string): Promise<Json> =>
    (await site.lab.lead.query(`{ tutorTraining(id: "${id}") { ${fields} } }`)).tutorTraining;
  const openTab = (name: string): Promise<void> => page.getByRole("tab", { name }).click();

  beforeAll(async () => {
    await site.lab.lead.query("mutation ($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }", {
      input: { name: "tiny-tutor", basedOn: "tutor-compact-quick", settings: TINY_TUTOR },
    });
    page = await site.member("LEAD");
    await page.goto(`/experiment/?id=${(await trainedExperiment(site.lab.lead)).id}&tab=tutors`);
    await page.getByRole("link", { name: "Train tutors" }).first().click();
    await page.getByText("Two conditions will run").waitFor();
    expect(await page.getByRole("radio", { name: "compact-quick", exact: true }).count()).toBe(0);
    await page.getByRole("radio", { name: "tiny-tutor" }).check();
    await press(page, "Launch");
    await page.getByRole("link", { name: "Go to the study" }).waitFor();
    id = idIn(page);
  });

  it("shows the automatic checks beside the ratings that are still to come", async () => {
    const { conditions } = await read("conditions { checks { reward { mean low high n } } }");
    const [[, ...rewards]] = await tableText(page, "Automatic checks");
    expect(rewards.map((cell) => cell.replace(/\s+/g, " "))).toEqual(
      conditions.map(({ checks }: Json) => shown(checks.reward)),
    );
    await page.getByRole("region", { name: "Automatic checks", exact: true }).getByText("Not ratings").waitFor();
    await page.getByRole("region", { name: "Human ratings" }).getByText("Nobody has rated yet").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("draws the curves, and lists the gates' classes", async () => {
    await openTab("Curves");
    const dots = page.getByRole("img", { name: "KL divergence by step" }).locator("circle");
    await expect.poll(() => dots.count()).toBe(TINY_TUTOR.steps);
    await openTab("Gates");
    await expect.poll(async () => (await tableText(page, "Perception gate")).length).toBe(6);
  });

  it("shows a rollout before and after RL, on a page that its address restores", async () => {
    const { heldOutPositions } = await read("heldOutPositions { nodes { fen wrongMove rollouts { guidance } } }");
    const { fen, wrongMove, rollouts } = heldOutPositions.nodes[5];
    await openTab("Rollouts");
    await press(page, "Next positions");
    await page.reload();
    const text = await page.getByRole("article").first().innerText();
    expect(text).toContain(`Mistake ${sanOf(fen, wrongMove)}`);
    for (const { guidance } of rollouts) expect(text).toContain(guidance);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("has an example in the explorer that finds the training", async () => {
    const [example] = EXAMPLES.filter(({ query }) => query.includes("tutorTrainings"));
    expect((await site.lab.lead.query(example.query)).tutorTrainings.nodes).toHaveLength(1);
  });

  it("names the mode that a student's simulator responds to best", async () => {
    const { studentResults } = await site.lab.lead.query(`{
      studentResults(first: 1, filter: { search: "studentsim" }) {
        nodes { student { id } rankedModes { responsiveness { mean low high n } } }
      }
    }`);
    const [{ student, rankedModes }] = studentResults.nodes;
    await visit(page, `/student/?id=${student.id}`);
    const rows = await tableText(page, "Responsiveness by mode");
    expect(rows.map((row) => row[2].replace(/\s+/g, " "))).toEqual(
      rankedModes.map(({ responsiveness }: Json) => shown(responsiveness)),
    );
  });

  it("leads to the study, which outlives the training", async () => {
    await page.goto(`/tutor-training/?id=${id}`);
    const studyPath = await page.getByRole("link", { name: "Go to the study" }).getAttribute("href");
    await confirm(page, "Delete");
    await page.getByText("No tutors yet").waitFor();
    await page.goto(studyPath ?? "");
    await page.getByText("tutor-studentsim").first().waitFor();
  });

  it("queues tutors with a new experiment, which is offered no tutor's recipe", async () => {
    const { datasetId } = await trainedExperiment(site.lab.lead);
    await page.goto(`/experiments/new/?source=dataset&dataset=${datasetId}`);
    await page.getByLabel("Also train tutors").check();
    expect(await page.getByRole("radio", { name: "tutor-compact" }).count()).toBe(0);
    await press(page, "Launch");
    await page.getByRole("link", { name: "tutor-compact, seed 42" }).waitFor();
  });
});
