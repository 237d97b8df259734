import type { Lab } from "../lab.ts";
import type { Erasure, Holding } from "./erasure.ts";

/** What an erasure cannot reach, for the lead to see to. */
export function limitsOf(
  { isDatabaseEmbedded }: Lab,
  { domain, scrubbed, remaining }: Pick<Erasure, "domain" | "scrubbed" | "remaining">,
  holdings: Holding[],
): string[] {
  return [
    "Backups and snapshots of the data directory or the database, and disk blocks that have not been overwritten yet.",
    "Whatever was downloaded: datasets, adapters, reports and exports, and any server that those adapters were put on.",
    "What was sent to model endpoints, and what clusters and other people's commands kept of their jobs.",
    !isDatabaseEmbedded && "PostgreSQL's own write-ahead log, planner statistics, server log, archives and replicas.",
    domain === "chess" &&
      "Their opponents' side of their games. Those records are other people's, and show the moves that led up to each position.",
    domain === "math" && "A free answer of theirs that became one of the options in another student's question.",
    holdings.some(({ poolAnswers }) => poolAnswers === null) &&
      "A pool with no student ids. Only copies of their training records can be taken out of it, and it may hold more.",
    scrubbed === null && "The name in notes, titles and unused uploads. It is too short to be told from other text.",
    ...remaining.map(
      ({ place, rows }) => `The name in ${place} (rows: ${rows}), where it is not safe to replace. Check it by hand.`,
    ),
    "Anything that knows them by another name.",
  ].filter((limit) => limit !== false);
}
