import type { Page } from "playwright-core";
import { beforeAll, expect, it, vi } from "vitest";
import type { Json } from "../support/api.ts";
import { BrowserLab, confirm, press, visit } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";
import { expectUsable, shows, showsItem, typeKeys } from "./study-fixtures.ts";

const TRAINING_MS = 480_000;

describeWith("Chromium", "the demo", (chromium) => {
  const site = new BrowserLab(chromium, ["--demo"]);
  let page: Page;
  beforeAll(async () => {
    page = await site.member("LEAD");
    // The study opens once the simulators and the tutors are trained.
    const studies = (): Promise<object> => site.lab.lead.query("{ studies { nodes { state } } }");
    await vi.waitFor(async () => expect(await studies()).toEqual({ studies: { nodes: [{ state: "OPEN" }] } }), {
      timeout: TRAINING_MS,
      interval: 1000,
    });
  }, TRAINING_MS);

  it("has twelve students, each with guided test records", async () => {
    const { students } = await site.lab.lead.query("{ students { nodes { outsideName test { guided } } } }");
    expect(
      students.nodes.map(({ outsideName, test }: Json) => outsideName.startsWith("student") && test.guided > 0),
    ).toEqual(Array(12).fill(true));
  });

  it("lets a newcomer rate the demo from the first page", async () => {
    await visit(page, "/");
    await press(page, "Rate it yourself");
    await press(page, "Start rating");
    await showsItem(page, 1);
    await expectUsable(page);
    await typeKeys(page, ..."n43", "Enter");
    await showsItem(page, 2);
    await shows(page, "1 rated, about 23 to go");
  });

  it("labels the demo as synthetic, and removes it", async () => {
    await visit(page, "/");
    const demo = page.getByRole("row").filter({ hasText: "Demo" });
    expect(await demo.innerText()).toContain("Synthetic");
    await demo.getByRole("link").click();
    await confirm(page, "Remove demo");
    await page.getByText("No experiments yet").waitFor();
  });
});
