import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { Api } from "../support/api.ts";
import { accessibilityViolations, BrowserLab, confirm, join, PASSWORD, press, visit } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";

async function signIn(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

async function copyLink(page: Page): Promise<string> {
  await press(page, "Make link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  return link;
}

describeWith("Chromium", "accounts in the browser", (chromium) => {
  const site = new BrowserLab(chromium);

  it("makes the first lead from the printed link, which then stops working", async () => {
    const page = await site.stranger();
    await visit(page, "/");
    expect(await page.getByRole("main").innerText()).toContain("This lab has no lead yet");
    await visit(page, site.lab.joinUrl);
    expect(await accessibilityViolations(page)).toEqual([]);
    await join(page, site.lab.joinUrl, "Ada", "ada@example.org");
    expect(await page.getByRole("banner").innerText()).toContain("Ada · Lead");

    await page.goto(site.lab.joinUrl);
    await page.getByRole("heading", { name: "This link does not work" }).waitFor();
  });

  it("invites a viewer, who resets their password, signs in at a shared address and is removed", async () => {
    const lead = await site.member("LEAD");
    const viewer = await site.stranger();
    await visit(lead, "/settings/?tab=people");
    await press(lead, "Invite someone");
    await join(viewer, await copyLink(lead), "Cy", "cy@example.org");
    expect(await viewer.getByRole("banner").innerText()).toContain("Cy · Viewer");

    await visit(lead, "/settings/?tab=people&users.search=cy@");
    await press(lead, "Reset password");
    await viewer.goto(await copyLink(lead));
    await viewer.getByLabel("Password").fill("another long password");
    await press(viewer, "Set password");
    await press(viewer, "Sign out");

    await viewer.getByRole("heading", { name: "Sign in" }).waitFor();
    await visit(viewer, "/recipes/?search=quick");
    await signIn(viewer, "cy@example.org", PASSWORD);
    await viewer.getByText("The email or the password is wrong").waitFor();
    expect(await accessibilityViolations(viewer)).toEqual([]);
    await signIn(viewer, "cy@example.org", "another long password");
    expect(await viewer.getByRole("searchbox").inputValue()).toBe("quick");

    // A query that was still on its way would sign them out before they can click.
    await visit(viewer, "/recipes/");
    await confirm(lead, "Remove");
    await lead.getByText("No users match").waitFor();
    await viewer.getByRole("link", { name: "Datasets" }).click();
    await viewer.getByRole("heading", { name: "Sign in" }).waitFor();
  });

  it("issues a token that works until it is revoked", async () => {
    const page = await site.member("VIEWER");
    await visit(page, "/settings/");
    await press(page, "New token");
    await page.getByLabel("What it is for").fill("Notebook");
    await press(page, "Create token");
    const api = new Api(site.lab.url, await page.getByLabel("Your token").inputValue());
    expect((await api.query("{ me { role } }")).me).toEqual({ role: "VIEWER" });

    await press(page, "Close");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await confirm(page, "Revoke");
    await page.getByText("No tokens").waitFor();
    expect((await api.refusal("{ recipes { totalCount } }")).code).toBe("UNAUTHENTICATED");
  });

  it("shows an annotator nothing of the research", async () => {
    const page = await site.member("ANNOTATOR");
    await visit(page, "/students/");
    expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe("No assignments");
    expect(await page.getByRole("navigation").getByRole("link").count()).toBe(0);
  });
});
