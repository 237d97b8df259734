import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { describeWith } from "../../../test/support/prerequisites.ts";
import type { Checker } from "./checker.ts";
import { openChecker } from "./open-checker.ts";

/** The emoji would shift every offset that counted characters instead of UTF-16 units. */
const FAULTY = "Look 😀😀 at my freind & me. They has two cats.";

async function expectFindings(checker: Checker): Promise<void> {
  const [faulty, empty, clean] = await checker.check([FAULTY, "", "They have two cats."]);
  const found = faulty.map(({ start, end, type }) => `${FAULTY.slice(start, end)}: ${type}`);
  expect(found).toEqual(expect.arrayContaining(["freind: misspelling", "has: grammar"]));
  expect([empty, clean]).toEqual([[], []]);
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

it("checks with harper.js where no server is set", async () => {
  const checker = await openChecker("");
  onTestFinished(checker.close);
  expect(checker.name).toMatch(/^harper\.js \d+\.\d+\.\d+$/);
  await expectFindings(checker);
});

describeWith("LanguageTool", "a real LanguageTool server", (folder) => {
  let server: ChildProcess;
  let url: string;
  beforeAll(async () => {
    const port = await freePort();
    url = `http://127.0.0.1:${port}`;
    const jvm = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
    const args = [...jvm, "-cp", join(folder, "*"), "org.languagetool.server.HTTPServer", "--port", String(port)];
    server = spawn("java", args, { stdio: "ignore" });
  });
  afterAll(() => void server.kill());

  it("gives its version, and findings by type and offset", async () => {
    await expect.poll(async () => (await fetch(`${url}/v2/languages`)).ok).toBe(true);
    const checker = await openChecker(url);
    expect(checker.name).toMatch(/^LanguageTool \d/);
    await expectFindings(checker);
  });
});

describe("a LanguageTool server in trouble", () => {
  const GOOD = { software: { name: "LanguageTool", version: "6.6" }, matches: [] };
  type Reply = [status: number, body: object | string];

  /** Gives `replies` in turn, and good ones after them. */
  async function mock(...replies: Reply[]): Promise<{ url: string; asked: string[]; peak: number }> {
    const state = { url: "", asked: [] as string[], peak: 0 };
    let open = 0;
    const server = createServer(async (request, response) => {
      state.peak = Math.max(state.peak, ++open);
      state.asked.push(`${request.url} ${await readBody(request)}`);
      const [status, body] = replies.shift() ?? [200, GOOD];
      await setTimeout(5);
      open--;
      response.writeHead(status, { "content-type": typeof body === "string" ? "text/plain" : "application/json" });
      response.end(typeof body === "string" ? body : JSON.stringify(body));
    });
    onTestFinished(() => void server.close());
    state.url = `http://127.0.0.1:${await listen(server)}`;
    return state;
  }

  it("is asked once for each text, and for few at a time", async () => {
    const server = await mock();
    const checker = await openChecker(`${server.url}/tool/v2/`);
    const texts = [..."abcdefghijklmnopqrst"];
    await checker.check([...texts, ...texts]);
    await checker.check(texts);
    expect(server.asked.slice(1).sort()).toEqual(texts.map((text) => `/tool/v2/check language=en-US&text=${text}`));
    expect(server.peak).toBeLessThanOrEqual(4);
  });

  it("is asked again when busy, or when it checked only part of a text", async () => {
    const server = await mock([429, "Slow down"], [200, { ...GOOD, warnings: { incompleteResults: true } }]);
    expect((await openChecker(server.url)).name).toBe("LanguageTool 6.6");
    expect(server.asked).toHaveLength(3);
  });

  it.each<[Reply, string]>([
    [[413, "Too long"], "HTTP 413, Too long"],
    [[200, "Welcome"], "its reply is not that of /v2/check"],
  ])("fails the check at once on %j", async (reply, cause) => {
    const server = await mock([200, GOOD], reply);
    await expect((await openChecker(server.url)).check(["Hi"])).rejects.toThrow(cause);
    expect(server.asked).toHaveLength(2);
  });

  it("is never replaced by harper.js", async () => {
    const server = await mock(...Array<Reply>(5).fill([503, "Down"]));
    await expect(openChecker(server.url)).rejects.toThrow("STUDENTSIM_LANGUAGETOOL_URL failed: HTTP 503, Down");
    await expect(openChecker("languagetool")).rejects.toThrow("must be like http://localhost:8081");
  });
});
