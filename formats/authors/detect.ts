import { DOMAINS, type Domain } from "../../core/records.ts";
import type { SourceFile } from "../source-file.ts";
import { domainOf } from "./chat-record.ts";
import { filesIn, JSON_LINES } from "./files-in.ts";
import { firstObjects } from "./json-rows.ts";
import { slotOf } from "./layout.ts";

/** The domains whose data folders an archive holds, or that of a lone file of chat records. */
export async function authorsDomainsIn(source: SourceFile): Promise<Domain[]> {
  const domainByRoot = new Map<string, Domain>();
  for await (const file of filesIn(source, JSON_LINES)) {
    const root = slotOf(file.name)?.root ?? (file.name === source.name ? "" : null);
    if (root === null || domainByRoot.has(root) || !JSON_LINES.test(file.extension)) continue;
    const domain = domainOf(await firstObjects(file), root);
    if (domain) domainByRoot.set(root, domain);
  }
  return DOMAINS.filter((domain) => [...domainByRoot.values()].includes(domain));
}
