import type { Domain } from "../../../core/records.ts";
import { chessWork } from "./chess/work.ts";
import type { CompactFamily, DomainWork } from "./domain-work.ts";
import { l2Work } from "./l2/work.ts";
import { mathWork } from "./math/work.ts";

// A dataset's records and an experiment's recipe always belong to the domain that they are handed to.
export const DOMAIN_WORK = { chess: chessWork, l2: l2Work, math: mathWork } satisfies Record<Domain, object> as Record<
  Domain,
  DomainWork<unknown, object>
>;

export function compactFamilyOf(domain: Domain): Promise<CompactFamily<unknown, object>> {
  const { compact } = DOMAIN_WORK[domain];
  if (!compact) throw new Error(`There is no compact simulator for ${domain}.`);
  return compact();
}
