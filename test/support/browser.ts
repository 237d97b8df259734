/** Chromium on a real server, with checks that hold for every page that a test opens. */

import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import type { Json } from "./api.ts";
import { createTestRecipes } from "./experiments.ts";
import { type LabOptions, TestLab } from "./lab.ts";

export const PASSWORD = "a password for tests";
const PATIENCE_MS = 90_000;
/** No page lives long enough for optimising its code to pay. */
const CHROMIUM_ARGUMENTS = ["--disable-gpu", "--js-flags=--no-opt --no-maglev"];
/** An answer stays counted for a task longer, in which the page draws it and may ask for more. */
const COUNT_REQUESTS = `{
  const send = window.fetch;
  window.openRequests = 0;
  window.fetch = (...request) => {
    window.openRequests++;
    const answer = send(...request);
    const close = () => setTimeout(() => setTimeout(() => window.openRequests--));
    answer.then((response) => response.clone().blob()).then(close, close);
    return answer;
  };
}`;

export class BrowserLab {
  lab!: TestLab;
  private browser!: Browser;
  private people = 0;
  private readonly faults: string[] = [];

  /** Call it inside a suite. A test fails if a page throws, breaks the content policy or asks another host. */
  constructor(executablePath: string, serveArguments: string[] = [], options: Omit<LabOptions, "args"> = {}) {
    beforeAll(async () => {
      this.lab = await TestLab.start({ ...options, args: serveArguments });
      this.browser = await chromium.launch({ executablePath, args: CHROMIUM_ARGUMENTS });
      if (!options.data) await createTestRecipes(this.lab.lead);
    });
    afterEach(() => expect(this.faults.splice(0)).toEqual([]));
    afterAll(async () => {
      await this.browser?.close();
      await this.lab?.stop();
    });
  }

  /** A window with no cookies. */
  async stranger(options: BrowserContextOptions = {}): Promise<Page> {
    const { url } = this.lab;
    const page = await this.browser.newPage({
      baseURL: url,
      viewport: { width: 1360, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(COUNT_REQUESTS);
    page.on("pageerror", (error) => this.faults.push(`${page.url()} threw ${error.message}`));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(url))
        this.faults.push(`Asked ${request.url()}`);
    });
    return page;
  }

  /** A window in which someone new has just joined. */
  async member(role: "LEAD" | "VIEWER" | "ANNOTATOR", name = `Person ${this.people + 1}`): Promise<Page> {
    const invited = await this.lab.lead.query("mutation ($role: Role!) { inviteUser(role: $role) { url } }", { role });
    const page = await this.stranger();
    await join(page, invited.inviteUser.url, name, `person${++this.people}@example.org`);
    return page;
  }
}

export async function join(page: Page, link: string, name: string, email: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create account");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

export function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Presses a button, and then its namesake in the dialog that asks again. */
export async function confirm(page: Page, name: string): Promise<void> {
  await press(page, name);
  await press(page.getByRole("dialog"), name);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/** Opens a page and waits until all of it has been fetched and drawn. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await page.getByRole("heading", { level: 1 }).waitFor();
  // The editor's workers never fall idle. It is ready once it has coloured its example's comment.
  if (path === "/explorer/") await page.locator(".view-line .mtki").first().waitFor();
  else await page.waitForLoadState("networkidle");
  await loaded(page);
}

/** Each section of a page has a query of its own, so one being there says nothing of the others. */
export function loaded(page: Page): Promise<void> {
  const pending = (): Promise<number> =>
    page.evaluate("openRequests + document.querySelectorAll('[data-loading]').length");
  return vi.waitFor(async () => expect(await pending()).toBe(0), { timeout: PATIENCE_MS, interval: 50 });
}

/** Adds a file to the new experiment, and waits until it has arrived. */
export async function addFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel("Drop learners' files").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  await page.getByText("Uploaded").waitFor();
}

export const idIn = (page: Page): string => new URL(page.url()).searchParams.get("id") ?? "";

/** An estimate as a table's cell gives it. */
export const shown = ({ mean, low, high, n }: Json): string =>
  `${mean.toFixed(3)} ${low.toFixed(3)} to ${high.toFixed(3)}, n = ${n}`.replaceAll("-", "−");

/** The text of each cell, by row. It is read in one go, as a live table may change at any moment. */
export async function tableText(page: Page, name: string): Promise<string[][]> {
  await loaded(page);
  const rows = page.getByRole("table", { name, exact: true }).locator("tbody tr");
  // biome-ignore lint/performance/useDomNodeTextContent: tests compare what is shown
  return rows.evaluateAll((all) => all.map((row) => [...row.querySelectorAll("th, td")].map((cell) => cell.innerText)));
}

/** A theme changes only colours, so the other rules would find the same twice. */
const AXE_OPTIONS = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };

/** What axe finds with all its default rules, and with those about colour in the dark theme too. */
export async function accessibilityViolations(page: Page): Promise<string[]> {
  await loaded(page);
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const found: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    // Colours that are still fading have no contrast to speak of.
    await expect
      .poll(() => page.evaluate("document.getAnimations().some((each) => each instanceof CSSTransition)"))
      .toBe(false);
    const options = JSON.stringify({ ...AXE_OPTIONS[colorScheme], resultTypes: ["violations"] });
    const violations = await page.evaluate<axe.Result[]>(`axe.run(${options}).then(({ violations }) => violations)`);
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`)));
  }
  return found;
}
