import { expect, it } from "vitest";
import { syntheticAnswerTable } from "../support/answer-table.ts";
import {
  accessibilityViolations,
  addFile,
  BrowserLab,
  confirm,
  idIn,
  press,
  tableText,
  visit,
} from "../support/browser.ts";
import { importText } from "../support/experiments.ts";
import { forgetfulCsv } from "../support/forgetful-cohort.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("Chromium", "knowledge tracing", (chromium) => {
  const site = new BrowserLab(chromium);

  it("goes from a file to the table, the curves and one student's maps and chances", async () => {
    const page = await site.member("LEAD");
    await visit(page, "/tracings/new/");
    await addFile(page, "log.csv", Buffer.from(forgetfulCsv({ seed: 1, students: 16, answers: 30 })));
    for (const name of ["sakt-skill", "sakt", "logistic"]) await page.getByLabel(name, { exact: true }).uncheck();
    await page.getByLabel("Synthetic").check();
    await page.getByLabel("Folds").fill("1");
    await page.getByLabel("Epochs").fill("2");
    await press(page, "Launch");
    await page.getByText("Too small").waitFor();
    await page.getByLabel("Folds").fill("2");
    await press(page, "Launch");
    await page.getByRole("heading", { name: "Finding", exact: true }).waitFor();

    const id = idIn(page);
    const { tracing, tracedStudent, datasets } = await site.lab.lead.query(`{
      tracing(id: "${id}") { runs { metrics { auc { mean sd } } } }
      tracedStudent(tracingId: "${id}", student: "S02") { chance(item: "q7", delayDays: 30) }
      datasets { totalCount }
    }`);
    expect(datasets.totalCount).toBe(1);
    const { mean, sd } = tracing.runs[0].metrics.auc;
    expect((await tableText(page, "Models"))[0][1]).toContain(`${mean.toFixed(3)} ± ${sd.toFixed(3)}`);
    await page.getByRole("region", { name: "Models" }).getByText("Synthetic").waitFor();
    await page.getByRole("region", { name: "The paper" }).getByText("Published", { exact: true }).waitFor();
    await page.getByLabel("Reference").selectOption("item-mean");
    await page.getByRole("rowheader", { name: "item-mean − sakt-mi" }).first().waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByRole("tab", { name: "Training" }).click();
    await page.getByRole("img", { name: "Validation AUC by epoch" }).locator("circle").first().waitFor();

    await page.getByRole("tab", { name: "One student" }).click();
    await page.getByRole("combobox", { name: "Student", exact: true }).fill("S02");
    await page.getByRole("option", { name: "S02" }).click();
    await page.getByText("S02 is").waitFor();
    // The maps push the next field down as they arrive, and a field that is out of view hides its options.
    await expect.poll(() => page.getByRole("img", { name: "each earlier one" }).count()).toBe(3);
    await page.getByText("After the delay").waitFor();
    await page.getByRole("combobox", { name: "Item", exact: true }).fill("q7");
    await page.getByRole("option", { name: "q7" }).click();
    await page.getByLabel("Delay in days").fill("30");
    await page.reload();
    await page.getByText(`After the delay${tracedStudent.chance.toFixed(3)}`).waitFor();
    await expect.poll(() => page.getByRole("img", { name: "each earlier one" }).count()).toBe(3);
    expect(await accessibilityViolations(page)).toEqual([]);

    await confirm(page, "Delete");
    await page.getByText("No tracings yet").waitFor();
  });

  it("adds a traced model to a math experiment", async () => {
    const api = site.lab.lead;
    const datasetId = await importText(api, "answers.csv", syntheticAnswerTable(), { studentCount: 3 });
    const launch = `mutation { launchExperiment(input: { datasetId: "${datasetId}", train: false }) { id } }`;
    const page = await site.member("LEAD");
    await page.goto(`/experiment/?id=${(await api.query(launch)).launchExperiment.id}&tab=simulators`);
    await press(page, "Add a traced model");
    await page.getByLabel("item-mean").check();
    await press(page, "Train and score");
    await page.getByRole("row", { name: "Knowledge tracing" }).getByText("Succeeded").waitFor();
  });
});
