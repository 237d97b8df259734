import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { accessibilityViolations, BrowserLab, press, tableText, visit } from "../support/browser.ts";
import { importText, smallPgn } from "../support/experiments.ts";
import { temporaryFolder } from "../support/lab.ts";
import { MockRay } from "../support/mock-ray.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("Chromium", "the cluster page", (chromium) => {
  const ray = new MockRay();
  const folder = temporaryFolder();
  const file = join(folder, "lab.yaml");

  beforeAll(async () => {
    const kube = { kind: "ray", url: await ray.start(), maxGpus: 4, pollSeconds: 0.1 };
    writeFileSync(file, JSON.stringify({ executors: { kube, lost: { ...kube, tokenVariable: "NOT_SET" } } }));
  });
  afterAll(() => {
    ray.stop();
    rmSync(folder, { recursive: true });
  });
  const site = new BrowserLab(chromium, ["--config", file]);

  it("shows where a launch was sent, and why its jobs wait", async () => {
    const page = await site.member("LEAD");
    const dataset = await importText(site.lab.lead, "games.pgn", smallPgn(), { studentCount: 1 });
    await visit(page, `/experiments/new/?source=dataset&dataset=${dataset}`);
    await page.getByRole("group", { name: "Language models" }).getByRole("radio").first().check();
    await page.getByLabel("Executor").selectOption("kube");
    await page.getByLabel("GPUs per job").fill("2");
    await page.getByLabel("Priority").fill("7");
    await press(page, "Launch");
    await page.waitForURL("**/experiment/**");

    await visit(page, "/cluster/");
    const rows = async (): Promise<string[]> => (await tableText(page, "jobs")).map((row) => row.slice(2, 6).join("|"));
    await expect.poll(rows).toContain("Pending in Ray.|kube|2|7");
    expect(await rows()).toContainEqual(expect.stringMatching(/^It comes after: /));
    await page.getByRole("region", { name: "lost" }).getByText("tokenVariable").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("shows a change that was made while an older answer was on its way", async () => {
    const { lead } = site.lab;
    const page = await site.member("VIEWER");
    const [{ id }] = (await lead.query("{ experiments { nodes { id } } }")).experiments.nodes;
    let isFirst = true;
    await page.route("**/graphql", async (route) => {
      if (!isFirst || !route.request().postData()?.includes("query Queue")) return route.continue();
      isFirst = false;
      const response = await route.fetch();
      await lead.query(`mutation { cancelExperiment(id: "${id}") { id } }`);
      // Until the page has heard of it, and has asked for everything again.
      await setTimeout(2000);
      await route.fulfill({ response });
    });
    await page.goto("/cluster/");
    await page.getByText("Nothing is running or waiting").waitFor();
  });
});
