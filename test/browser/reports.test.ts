import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { expect, it } from "vitest";
import { BrowserLab, press } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

describeWith("Chromium", "reports", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });

  async function download(page: Page, control: Locator): Promise<string> {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    const path = join(site.lab.dataDir, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  it("lets a viewer save a plot and the whole report, which both open offline", async () => {
    const page = await site.member("VIEWER");
    expect(await page.getByRole("navigation").innerText()).not.toMatch(/Audit log|Erasures/);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(`/experiment/?id=${(await trainedExperiment(site.lab.lead)).id}`);
    const section = page.getByRole("region", { name: "Fidelity and responsiveness" });
    await section.locator(".plot circle").first().waitFor();
    const image = await download(page, section.getByRole("button", { name: "Save as SVG" }));
    await press(page, "Export “Tests”");
    const report = await download(page, page.getByRole("menuitem", { name: "Whole report" }));
    expect(await page.locator("html").getAttribute("data-mantine-color-scheme")).toBe("dark");

    const offline = await site.stranger({ offline: true });
    const requests: string[] = [];
    offline.on("request", (request) => requests.push(request.url()));
    const urls = [image, report].map((path) => pathToFileURL(path).href);
    await offline.goto(urls[0]);
    const words = await offline.locator("text").allTextContents();
    expect(words).toEqual(
      expect.arrayContaining([
        "Fidelity and responsiveness",
        "studentsim",
        "naive",
        expect.stringMatching(/^Measured here/),
      ]),
    );
    expect(readFileSync(image, "utf8")).not.toMatch(/var\(|currentColor/);
    // The light theme's first colour, on the dot and in the legend.
    expect(await offline.locator('circle[fill="rgb(59, 91, 219)"]').count()).toBe(2);

    await offline.goto(urls[1]);
    expect(await offline.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual([
      "Results",
      "Methods",
      "Training curves",
      "Provenance",
    ]);
    expect(await offline.getByRole("img", { name: "Fidelity and responsiveness" }).locator("circle").count()).toBe(4);
    await offline.evaluate(axe.source);
    expect(await offline.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))")).toEqual([]);
    expect(requests).toEqual(urls);
  });
});
