import { expect, it } from "vitest";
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

const FILE = "name: Ranks\nrecipe: tiny\nsimulators: [studentsim]\nsweep:\n  adapterRank: [8, 2]\n";

describeWith("Chromium", "sweeps", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });

  it("launches a file, follows it to its plots and table, clones it and deletes the clone", async () => {
    const { datasetId } = await trainedExperiment(site.lab.lead);
    const page = await site.member("LEAD");
    await visit(page, "/sweeps/new/?template=guided-share");
    await page.getByText("This launches 8 experiments.").waitFor();
    const editor = page.getByLabel("Experiment file");
    await editor.fill(FILE.replace("simulators", "systems"));
    await page.getByText("The file, line 3: systems: there is no such key").waitFor();
    const buffer = Buffer.from(`\uFEFF${FILE}`, "utf16le");
    await page.locator("input[type=file]").setInputFiles({ name: "ranks.yaml", mimeType: "text/yaml", buffer });
    await expect.poll(() => editor.inputValue()).toBe(FILE);
    await page.getByLabel("Dataset").selectOption(datasetId);
    await press(page, "Launch");

    await page.getByRole("img", { name: "Difference from the reference by adapterRank" }).waitFor();
    const { sweep } = await site.lab.lead.query(
      "query ($id: ID!) { sweep(id: $id) { results { estimate { mean low high n } } } }",
      { id: idIn(page) },
    );
    const [, row] = await tableText(page, "Results");
    expect(row.slice(0, 3).join(" ").replace(/\s+/g, " ")).toBe(`studentsim 2 ${shown(sweep.results[1].estimate)}`);
    expect(await accessibilityViolations(page)).toEqual([]);

    await press(page, "Clone");
    await editor.fill((await editor.inputValue()).replace("Ranks", "Ranks again"));
    await press(page, "Launch");
    await page.getByText("Of 7 jobs, 6 took the result").waitFor();
    await confirm(page, "Delete");
    await expect.poll(async () => (await tableText(page, "sweeps")).map(([name]) => name.trim())).toEqual(["Ranks"]);
  });
});
