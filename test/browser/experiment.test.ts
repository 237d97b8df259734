import { gzipSync } from "node:zlib";
import { Chess } from "chess.js";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import {
  accessibilityViolations,
  addFile,
  BrowserLab,
  confirm,
  idIn,
  press,
  shown,
  tableText,
  visit,
} from "../support/browser.ts";
import { importText, launch, launchUntrained, readExperiment, smallPgn } from "../support/experiments.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("Chromium", "an experiment in the browser", (chromium) => {
  const site = new BrowserLab(chromium);
  let page: Page;
  beforeAll(async () => {
    page = await site.member("LEAD");
  });

  it("goes from a file to the comparison and down to a position, without a reload", async () => {
    await page.getByText("No experiments yet").waitFor();
    await page.getByRole("link", { name: "New experiment" }).first().click();
    await addFile(page, "club.pgn.gz", gzipSync(smallPgn()));
    await page.getByLabel("By name").check();
    await page.getByLabel("Student names").fill("student01\nstudent03\n");
    await page.getByLabel("Test moves each").fill("30");
    await page.getByLabel("tiny").check();
    await page.getByLabel("Name", { exact: true }).fill("Club games");
    await press(page, "Launch");
    await page.getByRole("link", { name: "Train pooled" }).waitFor();
    await page.getByRole("heading", { name: "Finding", exact: true }).waitFor();

    const id = idIn(page);
    const estimate = "{ mean low high n }";
    const { comparison, dataset } = await readExperiment(
      site.lab.lead,
      id,
      `comparison { verdict systems { metrics { fidelity ${estimate} responsiveness ${estimate} } } }
       dataset { students { id outsideName } }`,
    );
    expect(dataset.students.map(({ outsideName }: Json) => outsideName).sort()).toEqual(["student01", "student03"]);
    await page.getByText(comparison.verdict).waitFor();
    const figures = (await tableText(page, "Simulators")).map((cells) =>
      cells.slice(1).map((cell) => cell.replace(/\s+/g, " ")),
    );
    expect(figures).toEqual(
      comparison.systems.map(({ metrics }: Json) => [shown(metrics.fidelity), shown(metrics.responsiveness)]),
    );
    await expect
      .poll(() => page.getByRole("region", { name: "Fidelity and responsiveness" }).locator(".plot circle").count())
      .toBe(4);
    expect(await page.getByRole("region", { name: "The paper" }).innerText()).toMatch(/Published.*0\.5150/s);

    await page.getByRole("tab", { name: "Students" }).click();
    await page.getByRole("link", { name: "S02" }).click();
    await page.getByRole("article").first().waitFor();
    const { testRecords } = await site.lab.lead.query(
      `query ($id: ID!, $student: ID!) {
        testRecords(experimentId: $id, studentId: $student, filter: { kind: SINGLE_TURN }, first: 6) {
          nodes { problem { ... on ChessProblem { fen } } answers { simulator answer } }
        }
      }`,
      { id, student: dataset.students[1].id },
    );
    const expected = testRecords.nodes.flatMap(({ problem, answers }: Json) =>
      answers.map(({ answer }: Json) => new Chess(problem.fen).move(answer).san),
    );
    expect(await page.getByRole("article").locator("td").allInnerTexts()).toEqual(expected);
    expect(await page.getByRole("img", { name: /^White: .*king/ }).count()).toBe(6);
  });

  it("makes do with one student and no guided records", async () => {
    const unannotated = smallPgn().replace(/\{[^}]*\}|\([^)]*\)|\$\d+|[?!]/g, "");
    const dataset = await importText(site.lab.lead, "own.pgn", unannotated, { studentCount: 1, testRecords: 30 });
    await visit(page, `/experiment/?id=${await launch(site.lab.lead, dataset, "tiny")}`);
    await page.getByRole("heading", { name: "Finding", exact: true }).waitFor();
    const [[, fidelity, responsiveness]] = await tableText(page, "Simulators");
    expect([fidelity, responsiveness]).toEqual([expect.stringContaining("no interval, n = 1"), "–"]);
    const dots = page.getByRole("region", { name: "Fidelity and responsiveness" }).locator(".plot circle");
    await expect.poll(() => dots.count()).toBe(3);
    await page.getByRole("tab", { name: "Guidance" }).click();
    await page
      .getByRole("tabpanel")
      .getByText(/Stockfish/)
      .waitFor();
  });

  it("says why a file could not be used", async () => {
    await visit(page, "/experiments/new/");
    await addFile(page, "notes.pgn", Buffer.from('[White "a"]\n[Black "b"]\n\n1. e5 *\n'));
    await press(page, "Launch");
    await page
      .getByRole("alert")
      .filter({ hasText: /Import failed.*notes\.pgn/ })
      .waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByRole("link", { name: "Start again" }).click();
    await page.getByRole("heading", { name: "New experiment" }).waitFor();
  });

  it("shows a refusal at its field, and keeps the upload", async () => {
    await visit(page, "/experiments/new/");
    await addFile(page, "club.pgn", Buffer.from(smallPgn()));
    await page.getByLabel("Test moves each").fill("99999999");
    await press(page, "Launch");
    await expect.poll(() => page.getByLabel("Test moves each").getAttribute("aria-invalid")).toBe("true");
    expect(await page.getByText("Uploaded").isVisible()).toBe(true);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it("follows a running job, cancels it and retries it", async () => {
    const dataset = await importText(site.lab.lead, "club.pgn", smallPgn());
    await visit(page, `/dataset/?id=${dataset}`);
    await page.getByRole("link", { name: "New experiment" }).first().click();
    await page.getByLabel("endless").check();
    await press(page, "Launch");
    await page.getByRole("link", { name: "Train pooled" }).click();
    await page.getByRole("img", { name: /^loss by step/ }).waitFor();
    await page.getByText(/^Training for/).waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await confirm(page, "Cancel job");
    await press(page, "Retry");
    await expect.poll(() => page.locator("dl").innerText()).toMatch(/Attempts\s+2/);

    await page.getByRole("definition").first().getByRole("link").click();
    await confirm(page, "Delete");
    await page.getByRole("heading", { name: "Experiments" }).waitFor();
    expect((await site.lab.lead.query("{ jobs(filter: { status: [RUNNING] }) { totalCount } }")).jobs.totalCount).toBe(
      0,
    );
  });

  it("says when the server is gone, and catches up when it is back", async () => {
    const dataset = await importText(site.lab.lead, "club.pgn", smallPgn());
    await visit(page, "/");
    // It has no jobs, so nothing tells the page of it.
    await launchUntrained(site.lab.lead, dataset, "Unheard of");
    await site.lab.kill("SIGTERM");
    await page.getByText("Reconnecting").waitFor();
    await site.lab.restart();
    await page.getByRole("link", { name: "Unheard of" }).waitFor();
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  });

  it("subscribes again after an error, as when the database is away for a moment", async () => {
    let subscriptions = 0;
    await page.routeWebSocket("**/graphql", (client) => {
      const server = client.connectToServer();
      client.onMessage((message) => {
        const { type, id } = JSON.parse(String(message));
        const isFirst = type === "subscribe" && ++subscriptions === 1;
        if (isFirst) client.send(JSON.stringify({ id, type: "error", payload: [{ message: "Away." }] }));
        else server.send(message);
      });
    });
    await page.goto("/");
    await expect.poll(() => subscriptions).toBe(2);
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  });
});
