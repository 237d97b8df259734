import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { syntheticAnswerTable } from "../support/answer-table.ts";
import type { Json } from "../support/api.ts";
import {
  accessibilityViolations,
  addFile,
  BrowserLab,
  confirm,
  idIn,
  press,
  shown,
  tableText,
  visit,
} from "../support/browser.ts";
import { asJsonLines, syntheticEssays } from "../support/essays.ts";
import { readExperiment, settled } from "../support/experiments.ts";
import { temporaryFolder } from "../support/lab.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { describeWith } from "../support/prerequisites.ts";

const FIGURES = "metrics { fidelity { mean low high n } responsiveness { mean low high n } }";
const figuresOf = (run: Json): string[] =>
  run ? [shown(run.metrics.fidelity), shown(run.metrics.responsiveness)] : ["–", "–"];

const mock = await MockOpenAI.start();
const folder = temporaryFolder();
const config = join(folder, "lab.yaml");
const endpoint = { kind: "compatible", model: "llama", baseUrl: `${mock.url}/v1` };
const endpoints = { mock: { ...endpoint, prices: { input: 20, output: 80 } }, free: endpoint };
writeFileSync(config, JSON.stringify({ endpoints }));
afterAll(() => {
  mock.stop();
  rmSync(folder, { recursive: true });
});

describeWith("Chromium", "math, essays and added simulators in the browser", (chromium) => {
  const site = new BrowserLab(chromium, ["--config", config, "--slots", "2"]);
  let page: Page;
  let math: string;
  let essays: string;
  beforeAll(async () => {
    page = await site.member("LEAD");
  });

  const finding = (): Promise<void> => page.getByRole("heading", { name: "Finding", exact: true }).waitFor();
  const figuresIn = async (table: string): Promise<string[][]> =>
    (await tableText(page, table)).map((cells) => cells.slice(1).map((cell) => cell.replace(/\s+/g, " ").trim()));

  async function firstRecord(id: string, fields: string): Promise<Json> {
    const [student] = (await readExperiment(site.lab.lead, id, "dataset { students { id } }")).dataset.students;
    const { testRecords } = await site.lab.lead.query(
      `query ($id: ID!, $student: ID!) {
        testRecords(experimentId: $id, studentId: $student, filter: { kind: SINGLE_TURN }, first: 1) { nodes { ${fields} } }
      }`,
      { id, student: student.id },
    );
    await visit(page, `/experiment/?id=${id}&tab=records&records.kind=SINGLE_TURN`);
    return testRecords.nodes[0];
  }

  it("takes a table with unknown headers through a mapping to the comparison and its questions", async () => {
    const table = syntheticAnswerTable({ students: 12, questions: 24 }).replace(
      "student,question,answer",
      "who,question,pressed",
    );
    await visit(page, "/experiments/new/");
    await addFile(page, "quiz.csv", Buffer.from(table));
    await page.getByRole("alert").filter({ hasText: "Choose a column for Student and Answer" }).waitFor();
    expect((await tableText(page, "First rows of quiz.csv"))[0].slice(1)).toEqual(table.split("\n")[1].split(","));
    expect(await page.getByRole("button", { name: "Launch" }).isDisabled()).toBe(true);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByRole("combobox", { name: "Student" }).selectOption("who");
    await page.getByRole("combobox", { name: "Answer" }).selectOption("pressed");
    await page.getByLabel("Synthetic").check();
    await page.getByLabel("Number of students").fill("3");
    await page.getByLabel("Test answers each").fill("6");
    await page.getByLabel("Train nothing").check();
    await press(page, "Launch");
    await finding();

    math = idIn(page);
    const { comparison } = await readExperiment(site.lab.lead, math, `comparison { systems { ${FIGURES} } }`);
    expect(await figuresIn("Simulators")).toEqual(comparison.systems.map(figuresOf));
    expect(await page.getByRole("region", { name: "Simulators" }).innerText()).toMatch(/Synthetic.*Fixed rule/s);
    expect((await tableText(page, "Tests"))[0][0]).toContain("Only naive had: answer key.");
    expect(await page.getByRole("main").innerText()).not.toMatch(/\b(games?|moves?|rating|positions?)\b/i);

    const { target } = await firstRecord(math, "target");
    const options = page.getByRole("article").first().getByRole("listitem");
    expect((await options.filter({ hasText: "Student's answer" }).innerText())[0]).toBe(target);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("estimates a prompted baseline, stops at its cap, resumes, and says that answers are missing", async () => {
    mock.behave = () => (mock.received.length === 1 ? { content: null, refusal: "No." } : "I would pick B.");
    await visit(page, `/experiment/?id=${math}&tab=simulators`);
    await press(page, "Add a GPT baseline");
    const [, requests] = /Requests\s+(\d+)/.exec(await page.getByRole("dialog").getByRole("status").innerText()) ?? [];
    expect(mock.received).toEqual([]);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByLabel("Spending cap").fill("0.0001");
    await press(page, "Launch");
    await press(page, "Raise the cap");
    await page.getByLabel("Spending cap").fill("50");
    await press(page, "Resume");
    const row = page.getByRole("row").filter({ hasText: "Prompted language model" });
    const caveat = `1 of ${requests} answers are missing`;
    await row.getByText(caveat).waitFor();
    expect(await row.innerText()).toContain(`${mock.received.length} requests`);

    for (const tab of ["Guidance", "Students", "Questions", "Comparison"]) {
      await page.getByRole("tab", { name: tab }).click();
      await page.getByRole("tabpanel", { name: tab }).getByText(`mock: ${caveat}`).first().waitFor();
    }
    await page.getByLabel("Reference").selectOption("mock");
    await page.getByRole("rowheader", { name: "mock − naive" }).first().waitFor();
  });

  it("shows essays side by side, marked where the checker found errors", async () => {
    await visit(page, "/experiments/new/");
    await addFile(
      page,
      "essays.jsonl",
      Buffer.from(asJsonLines(syntheticEssays({ students: 3, essays: 4, sentences: 6 }))),
    );
    await page.getByText("nothing is trained here").waitFor();
    await press(page, "Launch");
    await finding();

    essays = idIn(page);
    const { answers } = await firstRecord(essays, "answers { checked { text issues { start end } } }");
    const texts: Json[] = [answers[0].checked[1], ...answers.map(({ checked }: Json) => checked[0])];
    const figures = await page.getByRole("article").first().getByRole("figure").all();
    const marked = await Promise.all(figures.map((figure) => figure.locator("mark").allTextContents()));
    expect(marked).toEqual(
      texts.map(({ text, issues }) => issues.map(({ start, end }: Json) => text.slice(start, end))),
    );
    expect(marked.flat()).not.toEqual([]);
    const boxes = await Promise.all(figures.map((figure) => figure.boundingBox()));
    expect(new Set(boxes.map((box) => box?.y)).size).toBe(1);

    await page.getByLabel("Kind of record").selectOption("Any kind");
    await page.locator("article ins, article del").first().waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("puts the domains in one table", async () => {
    await page.getByRole("link", { name: "Beside the other domains" }).click();
    await page.getByRole("table", { name: "Simulators by domain" }).waitFor();
    const { overview } = await site.lab.lead.query(
      `query ($ids: [ID!]) { overview(experimentIds: $ids) { rows { runs { caveat ${FIGURES} } } } }`,
      { ids: [essays, math] },
    );
    const cellsOf = (run: Json): string[] =>
      figuresOf(run).map((cell) => (run?.caveat ? `${cell} Answers missing` : cell));
    expect(await figuresIn("Simulators by domain")).toEqual(
      overview.rows.map(({ runs }: Json) => runs.flatMap(cellsOf)),
    );
    expect(await page.getByRole("region", { name: "The paper" }).innerText()).toMatch(/Published.*0\.5624/s);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByLabel("Math experiment").selectOption("None");
    await expect.poll(() => figuresIn("Simulators by domain")).toHaveLength(2);
  });

  it("has a language model correct a marked error in the playground", async () => {
    await site.lab.lead.query(`mutation {
      addPromptedSimulator(experimentId: "${essays}", input: { endpoint: "free" }) { id }
      cancelExperiment(id: "${essays}") { id }
    }`);
    mock.behave = ({ last }) => (last.includes("[WRONG: 'go']") ? "goes" : "My cat like fish.");
    await visit(page, `/playground/?experiment=${essays}`);
    await page.getByRole("group", { name: "Simulators" }).getByText("free").click();
    await page.getByLabel("Topic").fill("Pets");
    await page.getByRole("article", { name: "free" }).getByText("My cat like fish.").waitFor();
    await page.getByLabel("Error").fill("She [go] home.");
    await page.getByRole("textbox", { name: "Guidance" }).fill("Who is it about?");
    await page.getByRole("group", { name: "After guidance" }).getByText("goes").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("scores again under another protocol, sets apart what was not, and removes a simulator", async () => {
    const { runs } = await readExperiment(site.lab.lead, math, "runs { id }");
    await site.lab.lead.query('mutation ($id: ID!) { rescoreRun(id: $id, protocol: "authors-v1") { id } }', {
      id: runs[0].id,
    });
    expect(await settled(site.lab.lead, math)).toBe("SUCCEEDED");
    await visit(page, `/experiment/?id=${math}&protocol=authors-v1`);
    expect(await tableText(page, "Not comparable")).toHaveLength(2);
    expect(await page.getByRole("table", { name: "Not comparable" }).innerText()).toContain(
      "authors-v1 against lab-v1",
    );
    expect(await page.getByRole("table", { name: "Tests" }).count()).toBe(0);
    await press(page, "Score again under authors-v1");
    await expect.poll(() => tableText(page, "Simulators")).toHaveLength(3);

    await page.getByRole("tab", { name: "Simulators" }).click();
    await confirm(page, "Remove");
    await expect.poll(() => tableText(page, "simulators")).toHaveLength(2);
  });
});
