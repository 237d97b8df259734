import { expect, it } from "vitest";
import { routes } from "../../web/shared/routes.ts";
import { accessibilityViolations, BrowserLab, press, tableText, visit } from "../support/browser.ts";
import { launchUntrained } from "../support/experiments.ts";
import { Mlflow } from "../support/mlflow.ts";
import { describeWith } from "../support/prerequisites.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

describeWith("Chromium", "keeping track of runs", (chromium) => {
  const site = new BrowserLab(chromium, ["--slots", "0"], { data: trainedData });

  it("filters, tags, compares and archives runs, and finds all that again", async () => {
    const page = await site.member("LEAD", "Ada");
    const listed = async (): Promise<string[]> => (await tableText(page, "runs")).map(([name]) => name.trim());
    await visit(page, "/runs/");
    await press(page, "Add a condition");
    await page.getByLabel("Column", { exact: true }).selectOption("Simulator");
    await page.getByLabel("Test").selectOption("is one of");
    await page.getByLabel("Value").fill("studentsim, naive");
    await press(page, "Add");
    await press(page, "Columns");
    await page.getByLabel("pooledMaxExamples").check();
    await press(page, "Done");
    await press(page, "Simulator");
    await press(page, "Save view");
    await page.getByLabel("Name").fill("Headline");
    await press(page, "Save");
    await page.getByRole("button", { name: "Delete view" }).waitFor();

    await visit(page, "/runs/");
    await page.getByLabel("Saved view").selectOption("Headline");
    await expect.poll(listed).toEqual(["naive", "studentsim"]);
    expect((await tableText(page, "runs"))[0].at(-1)).toBe("100");
    await page.getByLabel("Choose this whole page").check();
    await press(page, "Tag");
    await page.getByRole("combobox", { name: "Tags to add" }).pressSequentially("paper,");
    await press(page, "Apply");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await expect.poll(() => page.getByRole("cell", { name: "paper" }).count()).toBe(2);
    expect(await accessibilityViolations(page)).toEqual([]);
    await press(page, "Archive");
    await page.getByText("No runs match").waitFor();
    await press(page, "Undo");

    await page.getByLabel("Choose studentsim of Trained").check();
    await page.getByLabel("Choose naive of Trained").check();
    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByRole("rowheader", { name: "studentsim − naive" }).first().waitFor();
    expect(await tableText(page, "Settings and data")).toContainEqual(["Simulator", "Run", "studentsim", "naive"]);
    await page.getByRole("img", { name: "Train naive: loss by step, for naive" }).waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    const found = page.getByRole("listbox", { name: "Found" });
    await page.keyboard.press("/");
    await page.keyboard.type("paper stud");
    await expect.poll(() => found.getByRole("option").count()).toBe(1);
    await found.locator("[data-combobox-selected]", { hasText: "studentsim" }).waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("region", { name: "Lineage" }).getByText("3 adapters").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await visit(page, "/audit/?search=archive");
    expect(
      (await tableText(page, "events")).map(([action, who]) => `${action.trim().replace(/\s+/g, " ")} ${who}`),
    ).toEqual(["unarchive Ada · Lead", "archive Ada · Lead", "saveRunView archived: HIDDEN Ada · Lead"]);
    expect(await accessibilityViolations(page)).toEqual([]);

    const mlflow = new Mlflow(site.lab.lead);
    for (const rank of [4, 8]) {
      await mlflow.call("runs/log-batch", {
        run_id: await mlflow.createRun({ run_name: "lora" }),
        metrics: [0, 1, 2].map((step) => ({ key: "loss", value: rank / (step + 1), timestamp: 0, step })),
        params: [{ key: "rank", value: String(rank) }],
      });
    }
    await visit(page, "/tracked-runs/");
    await page.getByLabel("Choose this whole page").check();
    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByRole("img", { name: "loss by step, for lora #1 and lora #2" }).waitFor();
    expect(await tableText(page, "Params and tags")).toEqual([["rank", "Params", "8", "4"]]);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("has a choice or typed text in force by the very next click", async () => {
    const page = await site.member("LEAD");
    await visit(page, "/runs/");
    // All in one task, so that no timer or render of low priority can come between.
    const sorted = await page.getByRole("button", { name: "Simulator", exact: true }).evaluate(async (button) => {
      for (const _ of ["ascending", "descending"]) await Promise.resolve(button.click());
      return button.closest("th").ariaSort;
    });
    expect(sorted).toBe("descending");
    const searched = await page.getByLabel("Search runs").evaluate(async (input) => {
      input.focus();
      for (const key of "naive") await Promise.resolve(input.ownerDocument.execCommand("insertText", false, key));
      input.blur();
      return input.ownerDocument.URL;
    });
    expect(new URL(searched).searchParams.get("search")).toBe("naive");
  });

  it("follows a link to an archived experiment or dataset, and does not open on another", async () => {
    const { lead } = site.lab;
    const { id, datasetId } = await trainedExperiment(lead);
    await launchUntrained(lead, datasetId, "Newer");
    await lead.query("mutation ($ids: [ID!]!) { archive(ids: $ids) }", { ids: [id, datasetId] });
    const page = await site.member("LEAD");
    for (const [path, label, chosen] of [
      [routes.newTutorsFor(id), "Experiment", id],
      [routes.overviewWith("chess", id), "Chess experiment", id],
      [routes.newExperimentOn(datasetId), "Dataset", datasetId],
      [routes.playgroundWith({ experiment: id }), "Dataset", datasetId],
    ]) {
      await page.goto(path);
      await expect.poll(() => page.getByLabel(label, { exact: true }).inputValue(), { message: path }).toBe(chosen);
    }
  });
});
