import type { Enum } from "../../shared/api/graphql.ts";
import { DOMAINS, type Domain } from "../../shared/domains.ts";

/** What a dataset holds, in a word or two. */
export function contentOf({ kind, domain }: { kind: Enum<"DatasetKind">; domain: Domain }): string {
  return kind === "ANSWER_LOG" ? "Answer log" : DOMAINS[domain].name;
}
