import type { Domain } from "../../../core/records.ts";
import type { Importer } from "../domains/domain-work.ts";
import { DOMAIN_WORK } from "../domains/index.ts";

export async function importerFor(domain: Domain, kind: "files" | "authors"): Promise<Importer<unknown>> {
  if (kind === "files") return DOMAIN_WORK[domain].importer();
  return (await import("../authors/authors-importer.ts")).authorsImporter(domain);
}
