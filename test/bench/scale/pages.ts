/** The web app's pages in Chromium, each from the navigation until all of it has been fetched and painted. */
import { chromium, type Page } from "playwright-core";
import { routes } from "../../../web/shared/routes.ts";
import type { Api } from "../../support/api.ts";
import type { Ids } from "./synthetic-lab.ts";

const EXPERIMENT_TABS = ["guidance", "students", "jobs", "simulators", "adapters", "tutors", "setup"];
const IS_PAINTED = `new Promise((resolve) => requestAnimationFrame(() => setTimeout(() =>
  resolve(Boolean(document.querySelector("h1")) && !document.querySelector("[data-loading]")))))`;

/** By name, the address of each page that has no id, and of the largest thing of each kind. */
function pathsOf(ids: Ids): Record<string, string> {
  const plain = Object.entries(routes).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const kinds = ["experiment", "dataset", "student", "adapter", "job", "sweep", "study", "trackedRun"] as const;
  return Object.fromEntries([
    ...plain,
    ...[...kinds, "tracing" as const, "tutorTraining" as const].map((kind) => [kind, routes[kind](ids[kind])]),
    ...EXPERIMENT_TABS.map((tab) => [`experiment, ${tab}`, routes.experiment(ids.experiment, { tab })]),
  ]);
}

async function load(page: Page, path: string): Promise<void> {
  const pending = new Set<unknown>();
  page.on("request", (request) => request.url().includes("/graphql") && pending.add(request));
  page.on("requestfinished", (request) => pending.delete(request));
  try {
    await page.goto(path);
    while (!(await page.evaluate(IS_PAINTED)) || pending.size > 0) await page.waitForTimeout(10);
    if (await page.getByText("could not be loaded").count()) throw new Error(`${path} could not be loaded.`);
  } finally {
    await page.removeAllListeners(undefined, { behavior: "wait" });
  }
}

export async function openPages(
  executablePath: string,
  { url, token }: Api,
  ids: Ids,
): Promise<{ pages: { name: string; run(): Promise<void> }[]; close(): Promise<void> }> {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await browser.newPage({ baseURL: url, extraHTTPHeaders: { Authorization: `Bearer ${token}` } });
  const pages = Object.entries(pathsOf(ids)).map(([name, path]) => ({
    name: `page: ${name}`,
    run: () => load(page, path),
  }));
  return { pages, close: () => browser.close() };
}
