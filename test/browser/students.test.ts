import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { sanOf } from "../../web/shared/chess/notation.ts";
import type { Json } from "../support/api.ts";
import { accessibilityViolations, BrowserLab, press, tableText, visit } from "../support/browser.ts";
import { readExperiment, smallPgn } from "../support/experiments.ts";
import { describeWith } from "../support/prerequisites.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

describeWith("Chromium", "students in a browser", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });
  let page: Page;
  let experiment: { id: string; datasetId: string };
  let student: Json;

  beforeAll(async () => {
    page = await site.member("LEAD");
    experiment = await trainedExperiment(site.lab.lead);
    [student] = (
      await readExperiment(site.lab.lead, experiment.id, "dataset { students { id results { fidelity } } }")
    ).dataset.students;
  });

  it("goes from a student's scores and records to the playground", async () => {
    await visit(page, `/student/?id=${student.id}`);
    const [row] = await tableText(page, "Fidelity by experiment");
    expect(row.slice(3).sort()).toEqual(student.results.map(({ fidelity }: Json) => fidelity.toFixed(3)).sort());
    await page.getByRole("tab", { name: "Profile and records" }).click();
    await page.getByText("Usual rating").waitFor();
    await page.getByRole("link", { name: "To the playground" }).first().click();
    await page.getByText("This is a training record").waitFor();
  });

  it("plays moves, takes guidance, and shows the same from the address alone", async () => {
    await press(page, "Reset");
    await page.getByText("This is a training record").waitFor({ state: "hidden" });
    for (const square of ["e2", "e4"]) await page.locator(`[data-name=${square}]`).click();
    await page.getByRole("status", { name: "On the board" }).getByText("1. e4").waitFor();
    await page.getByLabel("Moves, FEN or PGN").fill("e5 Nf3");
    await page.keyboard.press("Enter");
    const guidance = "Bring your knight on b8 out.";
    await page.getByRole("textbox", { name: "Guidance" }).fill(guidance);
    const revision = page.getByRole("article", { name: "studentsim" }).getByRole("group", { name: "After guidance" });
    await revision.waitFor();
    await visit(page, page.url());

    const { playground } = await site.lab.lead.query(`{
      playground(input: { studentId: "${student.id}", moves: "e4 e5 Nf3", guidance: "${guidance}" }) {
        problem { ... on ChessProblem { fen } } answers { revised { alternatives { answer } } }
      }
    }`);
    const moves = playground.answers[0].revised.alternatives.map(({ answer }: Json) =>
      sanOf(playground.problem.fen, answer),
    );
    await expect.poll(() => revision.locator("[title]").allInnerTexts()).toEqual(moves);
    expect(await page.getByRole("textbox", { name: "Guidance" }).inputValue()).toBe(guidance);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("marks adapters stale once more games have been added, and trains again", async () => {
    await visit(page, `/dataset/?id=${experiment.datasetId}`);
    await press(page, "Add files");
    const buffer = Buffer.from(smallPgn().replaceAll('"2024.', '"2025.'));
    await page.getByLabel("Drop learners' files").setInputFiles({ name: "more.pgn", mimeType: "text/plain", buffer });
    await press(page, "Make a new version");
    await page.getByText("Version 2 (this one)").waitFor();
    await page.getByRole("link", { name: "S01", exact: true }).click();
    await page.getByRole("tab", { name: "Adapters" }).click();
    await page.getByRole("row", { name: "Stale" }).getByRole("link", { name: "S01" }).click();
    await press(page, "Train again on version 2");
    await page.getByRole("heading", { name: "Trained, version 2" }).waitFor();
  });
});
