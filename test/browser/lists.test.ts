import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { BrowserLab, press, tableText, visit } from "../support/browser.ts";
import { describeWith } from "../support/prerequisites.ts";

const NAMES = Array.from({ length: 30 }, (_, index) => `sweep-${index + 10}`);

describeWith("Chromium", "lists in the browser", (chromium) => {
  const site = new BrowserLab(chromium);
  let page: Page;
  const recipes = async (): Promise<string[]> => (await tableText(page, "recipes")).map(([name]) => name.trim());

  beforeAll(async () => {
    page = await site.member("LEAD");
    const create = "mutation ($name: String!) { createRecipe(input: { name: $name, settings: {} }) { id } }";
    for (const name of NAMES) await site.lab.lead.query(create, { name });
  });

  it("restores search, order and page from the address", async () => {
    const descending = NAMES.toReversed();
    await visit(page, "/recipes/");
    await page.getByRole("searchbox").pressSequentially("SWEEP");
    await expect.poll(recipes).toEqual(NAMES.slice(0, 25));
    await press(page, "Recipe");
    await page.locator("[aria-sort=ascending]", { hasText: "Recipe" }).waitFor();
    await page.keyboard.press("Enter");
    await expect.poll(recipes).toEqual(descending.slice(0, 25));
    await press(page, "Next recipes");
    await expect.poll(recipes).toEqual(descending.slice(25));

    await visit(page, page.url());
    expect(await page.getByRole("searchbox").inputValue()).toBe("SWEEP");
    expect(await recipes()).toEqual(descending.slice(25));
    await press(page, "Previous recipes");
    await expect.poll(recipes).toEqual(descending.slice(0, 25));
  });

  it.each(["search=nothing-like-it", "after=not-a-cursor&by=NOTHING"])(
    "offers a way out of ?%s",
    async (parameters) => {
      await visit(page, `/recipes/?${parameters}`);
      await press(page, "Show all recipes");
      await expect.poll(recipes).toHaveLength(25);
      expect(await page.getByRole("searchbox").inputValue()).toBe("");
    },
  );

  it("opens the query behind a table in the explorer, where it gives the same rows", async () => {
    await visit(page, "/recipes/?search=sweep-2&by=NAME&direction=DESC");
    const listed = await recipes();
    await page.getByRole("link", { name: "GraphQL query behind the recipes" }).click();
    await page.getByText(/\d+ types/).waitFor();
    const answer = page.waitForResponse((response) => response.request().postData()?.includes("Recipes") ?? false);
    await press(page, "Run operation");
    const { nodes } = (await (await answer).json()).data.recipes;
    expect(listed).toHaveLength(10);
    expect(nodes.map(({ name }: { name: string }) => name)).toEqual(listed);
  });

  it("saves a changed copy of a recipe once its settings are in bounds", async () => {
    await visit(page, "/recipes/?search=tiny");
    await press(page, "Copy and edit");
    await page.getByRole("textbox", { name: "Name" }).fill("tiny-slow");
    const rate = page.getByLabel("pooledLearningRate");
    await rate.fill("7");
    await press(page, "Save recipe");
    await expect.poll(() => rate.getAttribute("aria-invalid")).toBe("true");
    await rate.fill("0.00010");
    await press(page, "Save recipe");
    await expect.poll(recipes).toEqual(["tiny", "tiny-slow"]);
    const stored = await site.lab.lead.query('{ recipes(filter: { search: "tiny" }) { nodes { settings } } }');
    const [base, copy] = stored.recipes.nodes;
    expect(copy.settings).toEqual({ ...base.settings, pooledLearningRate: 0.0001 });
  });
});
