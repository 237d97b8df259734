import type { Enum } from "../../shared/api/graphql.ts";
import { DOMAINS, type Domain } from "../../shared/domains.ts";

/** What a dataset holds, in a word or two. */
export function contentOf({ kind, domain }: { kind: Enum<"DatasetKind">; domain: Domain }): string {
  return kind === "ANSWER_LOG" ? "Answer log" : DOMAINS[domain].name;
}

/** Versions share their name. */
export function titleOf({ name, version }: { name: string; version: number }): string {
  return version > 1 ? `${name}, version ${version}` : name;
}
