import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { BrowserLab, confirm, press, tableText, visit } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";
import {
  draftStudy,
  expectUsable,
  PHONE,
  responsesCsv,
  shows,
  showsItem,
  startRating,
  typeKeys,
} from "./study-fixtures.ts";

const ITEMS = [1, 2, 3, 4];

const isBirch = (page: Page): Promise<boolean> => page.getByText("wins the queen").isVisible();
const openTab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

async function upload(page: Page, text: string, button: string): Promise<void> {
  const file = { name: "upload.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await press(page.getByRole("dialog"), button);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

async function invite(lead: Page, label: string): Promise<string> {
  await press(lead, "Invite an annotator");
  await lead.getByLabel("Who it is for").fill(label);
  await press(lead, "Make link");
  const link = await lead.getByRole("textbox", { name: "Link" }).inputValue();
  await press(lead, "Close");
  await lead.getByRole("dialog").waitFor({ state: "hidden" });
  return link;
}

/** Gives alder 5 and 4, and birch a mark, 1 and 2. The first rating is a slip, which is then corrected. */
async function rateByKeyboard(page: Page, link: string): Promise<void> {
  const answer = async (): Promise<void> => typeKeys(page, ...((await isBirch(page)) ? "a12" : "n54"));
  await page.goto(link);
  await shows(page, "Before you start");
  await expectUsable(page);
  await typeKeys(page, "Tab", "Tab", ..."2200", "Enter");
  await showsItem(page, 1);
  await typeKeys(page, "3", "3", "Enter");
  await shows(page, "Answer first: Accuracy");
  await typeKeys(page, "b", "Enter");
  await showsItem(page, 2);
  await typeKeys(page, "[");
  await shows(page, "You have rated this item");
  await typeKeys(page, "b");
  await answer();
  await typeKeys(page, "t", ..."bans 1", "Control+Enter");
  for (const number of ITEMS.slice(1)) {
    await showsItem(page, number);
    await answer();
    await typeKeys(page, "Enter");
  }
}

/** Gives alder 4 and 4, and birch no mark, 2 and 2. */
async function rateByTouch(page: Page, link: string): Promise<void> {
  await startRating(page, link, "1500");
  await expectUsable(page);
  for (const number of ITEMS) {
    await showsItem(page, number);
    await page.getByText("No sentence is severely misleading").tap();
    const name = (await isBirch(page)) ? /^2/ : /^4/;
    for (const scale of await page.locator("fieldset").all()) await scale.getByRole("radio", { name }).tap();
    await page.getByRole("button", { name: "Submit" }).tap();
  }
}

/** Gives everything no mark, 3 and 3. */
async function rateThroughFaults(page: Page, link: string): Promise<void> {
  await startRating(page, link, "2050");
  await page.route("/graphql", (route) => route.abort());
  await typeKeys(page, "n", "3", "t", ..."kept");
  await shows(page, "The server cannot be reached");
  await expectUsable(page);
  await page.reload();
  await page.unroute("/graphql");
  await showsItem(page, 1);
  expect(await page.getByLabel("Comment").inputValue()).toBe("kept");
  await typeKeys(page, "3", "Enter", "Enter");

  await showsItem(page, 2);
  await page.context().setOffline(true);
  await typeKeys(page, ..."n33", "Enter");
  await shows(page, "The server cannot be reached");
  await typeKeys(page, ..."a11", "Enter");
  await page.context().setOffline(false);

  // The server takes this rating, but its answer is lost, so the next page sends it again.
  await showsItem(page, 3);
  await page.route("/graphql", (route) =>
    route
      .fetch()
      .then(() => route.abort())
      .catch(() => undefined),
  );
  await typeKeys(page, ..."n33", "Enter");
  await shows(page, "The server cannot be reached");
  await page.reload();
  await page.unroute("/graphql");
  await showsItem(page, 4);
  await typeKeys(page, ..."n33", "Enter");
}

describeWith("Chromium", "a rating study", (chromium) => {
  const site = new BrowserLab(chromium, [], { data: trainedData });

  it("goes from a CSV file through three annotators to results", { timeout: 400_000 }, async () => {
    const lead = await site.member("LEAD");
    await visit(lead, "/studies/");
    await press(lead, "New study");
    await lead.getByRole("textbox", { name: "Name" }).fill("Two tutors");
    await lead.getByRole("dialog").getByLabel("Experiment").selectOption("Trained");
    await press(lead, "Make draft");
    await press(lead, "Add from files");
    await upload(lead, responsesCsv().replace("Nothing else", "ChatGPT says nothing else"), "Add responses");

    await press(lead, "Open study");
    expect(await lead.getByRole("dialog").getByRole("note").innerText()).toContain("ChatGPT");
    expect(await lead.getByRole("dialog").getByRole("button", { name: "Open study" }).isDisabled()).toBe(true);
    await press(lead, "Close");
    await press(lead.getByRole("article").filter({ hasText: "ChatGPT" }), "Edit");
    await lead.getByRole("dialog").getByLabel("Guidance").fill("Your move wins the queen. Nothing else matters here.");
    await press(lead, "Save");
    await lead.getByRole("note").waitFor({ state: "hidden" });
    await confirm(lead, "Open study");

    const raters = [
      { rate: rateByKeyboard, page: await site.stranger() },
      { rate: rateByTouch, page: await site.stranger(PHONE) },
      { rate: rateThroughFaults, page: await site.stranger() },
    ];
    for (const { rate, page } of raters) {
      await rate(page, await invite(lead, rate.name));
      await shows(page, "Your 4 ratings reached the server");
    }
    await expectUsable(raters[0].page);
    await shows(lead, "12 of 12");
    expect(await lead.getByRole("tab").allInnerTexts()).toEqual(["Progress", "Responses", "Design", "Log"]);
    await expectUsable(lead);

    await confirm(lead, "Close study");
    const means = async (): Promise<string[]> => {
      const rows = await tableText(lead, "Ratings by condition");
      return rows.map((cells) => cells.map((cell) => cell.split("\n")[0]).join(" "));
    };
    const ofAll = ["alder 100.0% 4.00 3.67", "birch 66.7% 2.00 2.33"];
    await expect.poll(means).toEqual(ofAll);
    await expectUsable(lead);

    const download = lead.waitForEvent("download");
    await lead.getByRole("link", { name: "Export CSV" }).click();
    const exported: Record<string, string>[] = parse(readFileSync(await (await download).path()), {
      columns: true,
      bom: true,
    });
    expect(exported).toHaveLength(12);
    expect(exported.map(({ comment }) => comment).filter(Boolean)).toEqual(["bans 1", "kept"]);

    await press(lead, "Import ratings");
    await upload(
      lead,
      "rater,condition,position,accuracy,guidance,personalization\nx,alder,P1,0,1,1\n",
      "Import ratings",
    );
    await shows(lead, "Imported ratings were gathered elsewhere");
    await confirm(lead, "Remove imported ratings");

    await lead.getByLabel("Lowest chess rating").fill("2000");
    await lead.waitForURL(/minChessRating=2000/);
    await lead.reload();
    await expect.poll(means).toEqual(["alder 100.0% 4.00 3.50", "birch 50.0% 2.00 2.50"]);

    for (const [tab, text] of [
      ["Disagreements", "Your move wins the queen. [marked by A01]"],
      ["Ratings", "bans 1"],
      ["Log", "Set the study to closed."],
    ]) {
      await openTab(lead, tab);
      await shows(lead, text);
      await expectUsable(lead);
    }

    await visit(lead, `/experiment/?id=${(await trainedExperiment(site.lab.lead)).id}`);
    await expect.poll(means).toEqual(ofAll);
    await expectUsable(lead);
  });

  it("lets a lead complete a draft, change its design and size it up", async () => {
    const incomplete = responsesCsv().trimEnd().split("\n").slice(0, -1).join("\n");
    const id = await draftStudy(site.lab.lead, "Incomplete", incomplete);
    const lead = await site.member("LEAD");
    await visit(lead, `/study/?id=${id}`);
    await shows(lead, "has no response for position P2");
    await expectUsable(lead);
    await confirm(lead, "Drop incomplete positions");
    await expect.poll(() => lead.getByRole("article").count()).toBe(2);

    await openTab(lead, "Design");
    await press(lead, "Edit rubric");
    await press(lead, "Add a scale");
    const added = lead.getByRole("group", { name: "Scale 4" });
    await added.getByLabel("Name").fill("Tone");
    await added.getByLabel("Column in exports").fill("comment");
    await added.getByLabel("Question").fill("Is it kind?");
    await press(lead, "Save");
    await shows(lead, "this is the name of another column");
    await added.getByLabel("Column in exports").fill("tone");
    await press(lead, "Save");
    await shows(lead, "1 Poor · 2 Fair · 3 Good");

    await press(lead, "Edit settings");
    await lead.getByRole("dialog").getByLabel("Raters per item").fill("2");
    await press(lead, "Save");
    await shows(lead, "4 ratings, 1 per annotator");
    await lead.getByLabel("Positions").fill("40");
    await shows(lead, "160 ratings, 20 per annotator");
  });
});
