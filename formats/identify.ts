import { listed } from "../core/collections.ts";
import { InputError } from "../core/input-error.ts";
import type { Domain } from "../core/records.ts";
import { verdictOn } from "./answer-logs/preview.ts";
import { authorsDomainsIn } from "./authors/detect.ts";
import { looksLikeEssays } from "./l2/detect.ts";
import type { Mapping } from "./math/fields.ts";
import { looksLikeAnswerTable } from "./math/preview.ts";
import type { SourceFile } from "./source-file.ts";

export interface Identified {
  domain: Domain;
  /** Whether they are a domain's own formats, or records in the layout of the StudentSim authors. */
  kind: "files" | "authors";
}

interface Verdict extends Identified {
  /** Whether they can serve knowledge tracing alone. */
  isOnlyAnswerLog: boolean;
}

/** An answer log is stored under these, whatever its subject. */
export const ANSWER_LOG = { domain: "math", kind: "files" } as const;

const PGN = /\.pgn(\.\w+)?$/i;
const TABLE = /\.(csv|tsv|xlsx)(\.\w+)?$/i;

async function identifyOne(file: SourceFile): Promise<Identified[]> {
  if (PGN.test(file.name)) return [{ domain: "chess", kind: "files" }];
  // A table whose columns mean nothing to us is still a table, and can be given a mapping.
  if (TABLE.test(file.name)) return [{ domain: "math", kind: "files" }];
  const authors = await authorsDomainsIn(file);
  if (authors.length > 0) return authors.map((domain) => ({ domain, kind: "authors" }));
  if (await looksLikeEssays(file)) return [{ domain: "l2", kind: "files" }];
  return (await looksLikeAnswerTable(file)) ? [{ domain: "math", kind: "files" }] : [];
}

async function isOnlyAnswerLog(files: SourceFile[], columns?: Mapping): Promise<boolean> {
  let hasLog = false;
  for (const file of files) {
    const verdict = await verdictOn(file, columns);
    if (verdict === "answers") return false;
    hasLog ||= verdict === "log";
  }
  return hasLog;
}

/** What nothing else claims goes to the chess importer, which says what is wrong with it. */
export async function identify(files: SourceFile[], chosen?: Domain, columns?: Mapping): Promise<Verdict> {
  const found: Identified[] = [];
  for (const file of files) found.push(...(await identifyOne(file)));
  const kind = found.some((each) => each.kind === "authors") ? "authors" : "files";
  const domains = [...new Set(found.filter((each) => each.kind === kind).map(({ domain }) => domain))];
  if (!chosen && domains.length > 1) {
    throw new InputError(
      `These files hold ${listed(domains)} records, and a dataset has one domain. Choose which to import (--domain).`,
    );
  }
  const mayBeLog = !chosen && kind === "files" && domains.every((domain) => domain === "math");
  if (mayBeLog && (await isOnlyAnswerLog(files, columns))) return { ...ANSWER_LOG, isOnlyAnswerLog: true };
  return { domain: chosen ?? domains[0] ?? "chess", kind, isOnlyAnswerLog: false };
}
