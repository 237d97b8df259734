import { expect, it } from "vitest";
import { accessibilityViolations, BrowserLab, idIn, press, shown, tableText, visit } from "../support/browser.ts";
import { readExperiment } from "../support/experiments.ts";
import { describeWith } from "../support/prerequisites.ts";
import { tinyPrior } from "../support/tiny-prior.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

describeWith("Chromium", "priors", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });

  it("adds a prior while launching, and shows its fidelity in detail", async () => {
    const { lead } = site.lab;
    const page = await site.member("LEAD");
    await visit(page, `/experiments/new/?source=dataset&dataset=${(await trainedExperiment(lead)).datasetId}`);
    await page.getByLabel("Train nothing").check();
    await press(page, "Add priors");
    const dialog = page.getByRole("dialog");
    const file = { name: "tiny-1500.onnx", mimeType: "application/octet-stream", buffer: Buffer.from(tinyPrior(1)) };
    await dialog.locator("input[type=file]").setInputFiles(file);
    await dialog.getByText("Uploaded").waitFor();
    await press(dialog, "Add");
    await dialog.waitFor({ state: "hidden" });
    await expect.poll(() => page.getByLabel("tiny-1500 (rated 1500)").isChecked()).toBe(true);
    expect(await accessibilityViolations(page)).toEqual([]);

    await press(page, "Launch");
    await page.getByRole("heading", { name: "Finding", exact: true }).waitFor();
    const id = idIn(page);
    const { systems } = (
      await readExperiment(lead, id, "comparison { systems { metrics { topThree { mean low high n } } } }")
    ).comparison;
    const [[label, topThree]] = await tableText(page, "Fidelity in detail");
    expect([label.split("\n")[0], topThree.replace(/\s+/g, " ")]).toEqual([
      "Top 3",
      shown(systems[0].metrics.topThree),
    ]);
  });
});
