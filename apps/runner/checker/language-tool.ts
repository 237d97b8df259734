/** A client for the `/v2/check` call of a LanguageTool server. */
import pRetry, { AbortError } from "p-retry";
import { z } from "zod";
import { InputError } from "../../../core/input-error.ts";
import type { Backend } from "./checker.ts";

const CONCURRENCY = 4;
/** A server's first check loads its rules, which takes a while. */
const TIMEOUT_MS = 120_000;
const RETRY = { retries: 4, minTimeout: 250 };
const MAX_QUOTED_CHARACTERS = 200;

const replySchema = z.object({
  software: z.object({ name: z.string(), version: z.string() }),
  warnings: z.object({ incompleteResults: z.boolean() }).optional(),
  matches: z.array(
    z.object({
      offset: z.int(),
      length: z.int(),
      message: z.string(),
      rule: z.object({ issueType: z.string().default("uncategorized") }),
    }),
  ),
});
type Reply = z.infer<typeof replySchema>;

export async function openLanguageTool(serverUrl: string): Promise<Backend> {
  const url = checkUrl(serverUrl);
  const ask = (text: string): Promise<Reply> =>
    pRetry(() => post(url, text), RETRY).catch((error: Error) => {
      const cause = error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
      throw new Error(`The LanguageTool server of STUDENTSIM_LANGUAGETOOL_URL failed: ${cause}`, { cause: error });
    });
  const { software } = await ask("Hello.");
  return {
    name: `${software.name} ${software.version}`,
    concurrency: CONCURRENCY,
    check: async (text) =>
      (await ask(text)).matches.map(({ offset, length, message, rule }) => ({
        start: offset,
        end: offset + length,
        type: rule.issueType,
        message,
      })),
    close: async () => {},
  };
}

function checkUrl(serverUrl: string): URL {
  const url = URL.parse(serverUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError("STUDENTSIM_LANGUAGETOOL_URL must be like http://localhost:8081, with no user or password");
  }
  url.pathname = url.pathname.replace(/(\/v2(\/check)?)?\/?$/, "/v2/check");
  return url;
}

async function post(url: URL, text: string): Promise<Reply> {
  const response = await fetch(url, {
    method: "POST",
    body: new URLSearchParams({ language: "en-US", text }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) {
    const message = `HTTP ${response.status}, ${(await response.text()).slice(0, MAX_QUOTED_CHARACTERS)}`;
    throw response.status === 429 || response.status >= 500 ? new Error(message) : new AbortError(message);
  }
  const isJson = response.headers.get("content-type")?.includes("json");
  const { data: reply } = replySchema.safeParse(isJson ? await response.json() : await response.text());
  if (!reply) throw new AbortError("its reply is not that of /v2/check");
  if (reply.warnings?.incompleteResults) throw new Error("it checked only part of a text");
  return reply;
}
