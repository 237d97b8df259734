/** How long an annotator waits for the next item, and a lead for the results, on synthetic studies. */
import { chromium } from "playwright-core";
import { InputError } from "../../core/input-error.ts";
import type { Api } from "../support/api.ts";
import { TestLab } from "../support/lab.ts";
import { FINDERS } from "../support/programs.ts";
import { CONDITIONS, importFile, moveStudy, openStudy, Rater, ratingsCsv, readStudy } from "../support/studies.ts";
import { millisecondsOf, percentile, rounded } from "./timing.ts";

const POSITIONS = [30, 2000];
const TIMED_ITEMS = 80;
const RATERS_PER_ITEM = 16;
const TARGET_MS = 100;

/** From each Enter to the frame after the heading has changed. */
const STOPWATCH = `{
  window.waits = [];
  let pressed;
  addEventListener("keydown", (event) => { if (event.key === "Enter") pressed = event.timeStamp; }, true);
  const record = () => requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - pressed)));
  new MutationObserver(record).observe(document.querySelector("main h2"), { characterData: true, childList: true, subtree: true });
}`;

async function waitsInBrowser(lead: Api, studyId: string, executablePath: string): Promise<number[]> {
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(`${lead.url}/rate/#${(await Rater.invite(lead, studyId)).token}`);
    await page.getByRole("button", { name: "Start rating" }).click();
    await page.getByText("Item 1:").waitFor();
    await page.evaluate(STOPWATCH);
    for (let item = 1; item <= TIMED_ITEMS; item++) {
      for (const key of "n34") await page.keyboard.press(key);
      await page.waitForTimeout(150);
      await page.keyboard.press("Enter");
      while ((await page.evaluate<number>("waits.length")) < item) await page.waitForTimeout(100);
    }
    return await page.evaluate<number[]>("waits");
  } finally {
    await browser.close();
  }
}

export async function benchmarkRating(): Promise<boolean> {
  const executablePath = FINDERS.Chromium();
  if (!executablePath) throw new InputError("This benchmark needs Chromium.");
  const lab = await TestLab.start();
  try {
    const { lead } = lab;
    const results = [];
    for (const positions of POSITIONS) {
      const id = await openStudy(lead, positions);
      const waits = await waitsInBrowser(lead, id, executablePath);
      await moveStudy(lead, "close", id);
      const csv = ratingsCsv(positions, RATERS_PER_ITEM);
      results.push({
        items: positions * CONDITIONS.length,
        "next item, median": percentile(waits, 50),
        "95th percentile": percentile(waits, 95),
        ratings: positions * CONDITIONS.length * RATERS_PER_ITEM,
        import: rounded(await millisecondsOf(() => importFile(lead, "importRatings", id, csv))),
        results: rounded(
          await millisecondsOf(() => readStudy(lead, id, "results { verdict disagreements { spread } }")),
        ),
      });
    }
    console.table(results);
    console.log(`Times are in milliseconds. The target for the next item is ${TARGET_MS}.`);
    return results.every((result) => result["95th percentile"] < TARGET_MS);
  } finally {
    await lab.stop();
  }
}
