import pMap from "p-map";
import type { Issue } from "../../../core/domains/domain.ts";
import type { Checker } from "./checker.ts";
import { openHarper } from "./harper.ts";
import { openLanguageTool } from "./language-tool.ts";

/** The operator's LanguageTool server if one is set, and else harper.js. One never stands in for the other. */
export async function openChecker(serverUrl = process.env.STUDENTSIM_LANGUAGETOOL_URL): Promise<Checker> {
  const backend = await (serverUrl ? openLanguageTool(serverUrl) : openHarper());
  const known = new Map<string, Promise<Issue[]>>();
  function checkOnce(text: string): Promise<Issue[]> {
    const issues = known.get(text) ?? (text.trim() ? backend.check(text) : Promise.resolve([]));
    known.set(text, issues);
    return issues;
  }
  return {
    name: backend.name,
    check: (texts) => pMap(texts, checkOnce, { concurrency: backend.concurrency }),
    close: backend.close,
  };
}
