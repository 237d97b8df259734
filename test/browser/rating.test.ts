import type { Locator, Page } from "playwright-core";
import { expect, it } from "vitest";
import { BrowserLab, confirm, press, visit } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";
import {
  draftStudy,
  expectUsable,
  GUIDANCE,
  PHONE,
  PROMOTION,
  responsesCsv,
  shows,
  showsItem,
  startRating,
  TWO_KNIGHTS,
  typeKeys,
} from "./study-fixtures.ts";

const square = (page: Page, name: string): Locator => page.locator(`[data-name=${name}]`);
const boardCaption = (page: Page): Promise<string> => page.getByRole("status", { name: "On the board" }).innerText();

async function lit(page: Page, light: string): Promise<(string | null)[]> {
  const squares = await page.locator(`[data-light=${light}]`).all();
  return (await Promise.all(squares.map((each) => each.getAttribute("data-name")))).sort();
}

describeWith("Chromium", "the rating screen", (chromium) => {
  const site = new BrowserLab(chromium);

  /** On one position, to which both conditions give the same response. */
  function draft(position = TWO_KNIGHTS, settings: object = {}): Promise<string> {
    const csv = responsesCsv([position]).replace(GUIDANCE.birch, GUIDANCE.alder);
    return draftStudy(site.lab.lead, "One position", csv, settings);
  }

  async function open(id: string): Promise<string> {
    await site.lab.lead.query("mutation ($id: ID!) { openStudy(id: $id) { id } }", { id });
    return id;
  }

  async function invite(id: string): Promise<string> {
    const mutation = "mutation ($id: ID!) { inviteAnnotator(studyId: $id) { url } }";
    return (await site.lab.lead.query(mutation, { id })).inviteAnnotator.url;
  }

  it("lights up what the guidance names, and plays lines by mouse and by typing", async () => {
    const page = await site.stranger();
    await startRating(page, await invite(await open(await draft())));
    await expect.poll(() => lit(page, "gentle")).toEqual(["c6", "e5", "f3", "g5"]);
    const reply = page.getByRole("button", { name: "Nxe5" }).last();
    await reply.hover();
    await expect.poll(() => lit(page, "strong")).toEqual(["c6", "e5"]);
    await reply.click();
    expect(await boardCaption(page)).toBe("Trying 4. Nxe5 Nxe5");

    await typeKeys(page, "r");
    for (const name of ["f3", "f5", "f3", "g5"]) await square(page, name).click();
    await square(page, "d7").dragTo(square(page, "d5"), { steps: 3 });
    await typeKeys(page, "m", ..."o-o", "Enter", ..."Ke5", "Enter");
    await shows(page, "That is no legal move for Black.");
    expect(await boardCaption(page)).toBe("Trying 4. Ng5 d5 5. O-O");
    await typeKeys(page, "Escape", "ArrowLeft");
    expect(await boardCaption(page)).toBe("Trying 4. Ng5 d5");
    expect(await page.locator("input:checked").count()).toBe(0);

    // A drag so quick that the piece was never drawn on its way.
    await square(page, "e4").dispatchEvent("pointerdown", { pointerType: "mouse" });
    await square(page, "d5").dispatchEvent("pointerup", { pointerType: "mouse" });
    expect(await boardCaption(page)).toBe("Trying 4. Ng5 d5 5. exd5");
  });

  it("shows Black's side to Black, and promotes by touch", async () => {
    const page = await site.stranger(PHONE);
    await startRating(page, await invite(await open(await draft(PROMOTION))));
    expect(await page.locator("[data-name]").first().getAttribute("data-name")).toBe("h1");
    expect(await page.locator("[data-square]").first().getAttribute("data-square")).toBe("h1");
    for (const name of ["a2", "a1"]) await square(page, name).tap();
    await page.getByRole("button", { name: "Knight" }).tap();
    expect(await boardCaption(page)).toBe("Trying 50… a1=N");
  });

  it("tells an annotator that others have rated the item which they left", async () => {
    const id = await open(await draft(TWO_KNIGHTS, { ratersPerItem: 1, holdMinutes: 0.0001 }));
    const [slow, quick] = [await site.stranger(), await site.stranger()];
    await startRating(slow, await invite(id));
    await startRating(quick, await invite(id));
    for (const number of [1, 2]) {
      await showsItem(quick, number);
      await typeKeys(quick, ..."n33", "Enter");
    }
    await shows(quick, "You have finished");
    await typeKeys(slow, ..."n33", "Enter");
    await shows(slow, "Others have rated this item");
    await shows(slow, "You have finished");
    await expectUsable(slow);
  });

  it("follows a study that opens, pauses and closes, and a link that is revoked", async () => {
    const id = await draft();
    const [lead, page] = [await site.member("LEAD"), await site.stranger()];
    await page.goto(await invite(id));
    await shows(page, "This study is not open yet");
    await visit(lead, `/study/?id=${id}`);
    await confirm(lead, "Open study");
    await press(page, "Start rating");
    await showsItem(page, 1);

    await press(lead, "Pause");
    await shows(lead, "Resume");
    await typeKeys(page, "s");
    await page.getByLabel("Reason").fill("Too sharp");
    await expectUsable(page);
    await typeKeys(page, "Enter");
    await shows(page, "This study is paused");
    await press(lead, "Resume");
    await showsItem(page, 2);

    await confirm(lead, "Revoke");
    await typeKeys(page, "n");
    await shows(page, "This link does not work");
    await expectUsable(page);
    await press(lead, "New link");
    await press(lead, "Make link");
    await page.goto(await lead.getByRole("textbox", { name: "Link" }).inputValue());
    await shows(page, "To answer: Guidance, Personalization");
    await press(lead, "Close");

    await press(lead, "Unblind early");
    await lead.getByLabel("Reason").fill("A deadline");
    await press(lead, "Unblind for good");
    await shows(lead, "Unblinded early");
    await confirm(lead, "Close study");
    await typeKeys(page, ..."33", "Enter");
    await shows(page, "This study has closed");
  });

  it("lists an annotator's studies on their first page", async () => {
    const id = await open(await draft());
    const [lead, annotator] = [await site.member("LEAD"), await site.member("ANNOTATOR", "Ada")];
    await visit(lead, `/study/?id=${id}`);
    await press(lead, "Invite an annotator");
    await lead.getByLabel("Account").selectOption("Ada");
    await press(lead, "Make link");
    await shows(lead, "it is not shown again");
    await visit(annotator, "/");
    await expectUsable(annotator);
    await annotator.getByRole("link", { name: "Start" }).click();
    await shows(annotator, "Before you start");
  });
});
