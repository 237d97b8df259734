import { stringify } from "csv-stringify/sync";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Api } from "../support/api.ts";
import { accessibilityViolations, loaded, press } from "../support/browser.ts";

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

/** White has lost a knight by Nxe5, and Black has moved the king instead of promoting. */
export const TWO_KNIGHTS = { fen: "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4", move: "Nxe5" };
export const PROMOTION = { fen: "6k1/8/8/8/8/8/p6K/8 b - - 0 50", move: "Kh8" };

export const GUIDANCE = {
  alder: "What guards e5? Look at Nxe5 Nxe5 first. Then weigh Ng5.",
  birch: "Your move wins the queen. Nothing else matters here.",
};

export function responsesCsv(positions = [TWO_KNIGHTS, PROMOTION], suffix = ""): string {
  const rows = positions.flatMap(({ fen, move }) =>
    Object.entries(GUIDANCE).map(([condition, text]) => [condition + suffix, fen, move, text + suffix]),
  );
  return stringify([["condition", "fen", "wrong_move", "guidance_text"], ...rows]);
}

export async function draftStudy(api: Api, name: string, csv: string, settings: object = {}): Promise<string> {
  const create = "mutation ($input: StudyInput!) { createStudy(input: $input) { id } }";
  const { id } = (await api.query(create, { input: { name, ...settings } })).createStudy;
  const fill = "mutation ($id: ID!, $file: ID!) { importResponses(studyId: $id, uploadId: $file) { id } }";
  await api.query(fill, { id, file: await api.upload("responses.csv", csv) });
  return id;
}

export function showsItem(page: Page, number: number): Promise<void> {
  return page.getByRole("heading", { name: `Item ${number}:` }).waitFor();
}

export function shows(page: Page, text: string): Promise<void> {
  return page.getByText(text).first().waitFor();
}

export async function startRating(page: Page, link: string, chessRating = ""): Promise<void> {
  await page.goto(link);
  await page.getByLabel("Your chess rating").fill(chessRating);
  await press(page, "Start rating");
  await showsItem(page, 1);
}

export async function typeKeys(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** The page as it stands passes axe and fits a phone. */
export async function expectUsable(page: Page): Promise<void> {
  await loaded(page);
  expect(await page.getByText("could not be loaded").count()).toBe(0);
  expect(await accessibilityViolations(page)).toEqual([]);
  const size = page.viewportSize() ?? PHONE.viewport;
  await page.setViewportSize(PHONE.viewport);
  await expect.poll(() => page.evaluate("document.documentElement.scrollWidth")).toBe(375);
  await page.setViewportSize(size);
}
