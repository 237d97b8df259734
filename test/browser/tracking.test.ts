import { expect, it } from "vitest";
import { accessibilityViolations, BrowserLab, confirm, visit } from "../support/browser.ts";
import { Mlflow } from "../support/mlflow.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("Chromium", "tracked runs", (chromium) => {
  const site = new BrowserLab(chromium);

  it("says how to log, follows a run as it diverges and is resumed, and deletes it", async () => {
    const page = await site.member("LEAD");
    await visit(page, "/tracked-runs/");
    await page.getByText(`MLFLOW_TRACKING_URI=${site.lab.url}`).waitFor();

    const mlflow = new Mlflow(site.lab.lead);
    const run_id = await mlflow.createRun({ run_name: "pooled" });
    const log = (step: number, value: number | string, seed: string): Promise<unknown> =>
      mlflow.call("runs/log-batch", {
        run_id,
        metrics: [{ key: "loss", value, timestamp: 0, step }],
        params: [{ key: "seed", value: seed }],
      });
    await log(0, 3, "1");
    await log(1, 2.5, "1");
    await page.getByRole("link", { name: "pooled" }).click();
    await page.getByRole("img", { name: "loss by step, most recently 2.5" }).waitFor();
    await log(2, "Infinity", "2");
    await page.getByText("Infinity first at step 2").waitFor();
    await page.getByText("Was 1").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await confirm(page, "Delete");
    await page.getByText("No tracked runs yet").waitFor();
  });
});
