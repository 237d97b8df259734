import type { Page } from "playwright-core";
import { beforeAll, describe, expect, it } from "vitest";
import { accessibilityViolations, BrowserLab, press, visit } from "../support/browser.ts";
import { importText, launch, readExperiment, settled, smallPgn } from "../support/experiments.ts";
import { describeWith } from "../support/prerequisites.ts";
import { draftStudy, responsesCsv } from "./study-fixtures.ts";

/** Used as the name of a player, a file, a dataset, an experiment and a person. */
const MARKUP = "<img src=x onerror=alert(1)><b id=injected>";

const PATHS = [
  "/",
  "/experiments/new/",
  "/experiment/?id=EXPERIMENT",
  ...["guidance", "students", "records", "jobs", "simulators", "adapters", "tutors", "setup"].map(
    (tab) => `/experiment/?id=EXPERIMENT&tab=${tab}`,
  ),
  "/overview/",
  "/sweeps/",
  "/runs/",
  "/playground/",
  "/audit/",
  "/erasures/",
  "/tutors/",
  "/tutors/new/",
  "/studies/",
  ...["responses", "design", "annotators"].map((tab) => `/study/?id=DRAFT&tab=${tab}`),
  "/jobs/",
  "/cluster/",
  "/tracings/",
  "/job/?id=JOB",
  "/datasets/",
  "/dataset/?id=DATASET",
  "/students/",
  "/student/?id=STUDENT",
  "/adapters/",
  "/adapter/?id=ADAPTER",
  "/guidance-modes/",
  "/recipes/",
  ...["tokens", "people", "account"].map((tab) => `/settings/?tab=${tab}`),
  "/explorer/",
  "/experiment/?id=unknown",
  "/no-such-page/",
];

const LEADS_CONTROLS =
  /New (experiment|mode|study)|(Open|Close) study|Add from|Launch|Edit|Rename|Delete|Remove|Cancel|Retry|Download|Invite|Copy and edit|Score again|Add a GPT|Submit|Import (YAML|results)|Rewrite|Data folder|Train tutors/;

describeWith("Chromium", "every page", (chromium) => {
  const site = new BrowserLab(chromium);
  let lead: Page;
  let viewer: Page;
  let ids: Record<string, string>;
  const open = (page: Page, path: string): Promise<void> =>
    visit(
      page,
      path.replace(/[A-Z]+/, (name) => ids[name]),
    );

  beforeAll(async () => {
    const api = site.lab.lead;
    const games = `${smallPgn().replaceAll("student01", `student01 ${MARKUP}`)}\n[White "a"]\n[Black "b"]\n\n1. e5 *\n`;
    const DATASET = await importText(api, `student02 ${MARKUP}.pgn`, games, {
      name: MARKUP,
      studentCount: 3,
      testRecords: 30,
    });
    const EXPERIMENT = await launch(api, DATASET, "tiny", MARKUP);
    [lead, viewer] = [await site.member("LEAD", MARKUP), await site.member("VIEWER")];
    expect(await settled(api, EXPERIMENT)).toBe("SUCCEEDED");
    const { jobs, adapters, dataset } = await readExperiment(
      api,
      EXPERIMENT,
      "jobs { id } adapters { id } dataset { students { id } }",
    );
    const DRAFT = await draftStudy(api, MARKUP, responsesCsv(undefined, ` ${MARKUP}`));
    ids = { DRAFT, DATASET, EXPERIMENT, JOB: jobs[1].id, ADAPTER: adapters[0].id, STUDENT: dataset.students[0].id };
  });

  describe.each(PATHS)("%s", (path) => {
    it("passes axe, keeps markup as text and fits a phone", async () => {
      await lead.setViewportSize({ width: 1360, height: 900 });
      await open(lead, path);
      expect(await lead.getByText("could not be loaded").count()).toBe(0);
      expect(await accessibilityViolations(lead)).toEqual([]);
      expect(await lead.locator("#injected, img[src=x]").count()).toBe(0);
      await lead.setViewportSize({ width: 375, height: 700 });
      await expect.poll(() => lead.evaluate("document.documentElement.scrollWidth"), { timeout: 10_000 }).toBe(375);
      expect(await lead.evaluate("document.querySelector('header')?.scrollHeight ?? 0")).toBeLessThan(60);
    });

    it("shows a viewer no outside name, no refusal and no control of a lead's", async () => {
      await open(viewer, path);
      const main = viewer.getByRole("main");
      expect(await main.innerText()).not.toMatch(/student0\d|could not be loaded/);
      expect(await main.locator("a, button").filter({ hasText: LEADS_CONTROLS }).allInnerTexts()).toEqual([]);
    });
  });

  it("shows a lead the names and controls that viewers lack", async () => {
    await open(lead, "/dataset/?id=DATASET");
    expect(await lead.getByRole("heading", { level: 1 }).innerText()).toBe(MARKUP);
    expect(await lead.getByRole("table", { name: "students" }).innerText()).toContain(`student01 ${MARKUP}`);
    expect(await lead.getByRole("table", { name: "Skipped" }).innerText()).toContain(`student02 ${MARKUP}.pgn`);
    expect(await lead.locator("button").filter({ hasText: LEADS_CONTROLS }).allInnerTexts()).toEqual([
      "Rewrite guidance",
      "Rename",
      "Delete",
    ]);
  });

  it.each([
    ["/experiment/?id=EXPERIMENT&tab=simulators", ["Delete", "Add a GPT baseline", "Submit predictions"]],
    ["/guidance-modes/", ["New mode"]],
    ["/recipes/?search=tiny", ["Copy and edit"]],
    ["/settings/", ["New token"]],
    ["/studies/", ["New study"]],
    ["/study/?id=DRAFT", ["Open study", "Add from files", "Add from tutors"]],
    ["/study/?id=DRAFT&tab=design", ["Edit settings", "Edit rubric"]],
  ])("passes axe on %s with each dialog of %j open", async (path, buttons) => {
    await open(lead, path);
    for (const button of buttons) {
      await press(lead, button);
      await lead.getByRole("dialog").waitFor();
      expect(await accessibilityViolations(lead), button).toEqual([]);
      await lead.keyboard.press("Escape");
      await lead.getByRole("dialog").waitFor({ state: "hidden" });
    }
  });

  // The docs' test sends every example to the API.
  it("runs a chosen example in the explorer as a viewer", async () => {
    await open(viewer, "/explorer/");
    await viewer.getByLabel("Example queries").selectOption("Where an adapter came from");
    await viewer.locator(".graphiql-top-bar").getByText("Lineage").waitFor();
    const answer = viewer.waitForResponse((response) => response.request().postData()?.includes("Lineage") ?? false);
    await press(viewer, "Run operation");
    expect((await (await answer).json()).data.adapters.nodes).toHaveLength(3);
  });
});
