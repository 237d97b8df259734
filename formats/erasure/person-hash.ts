import { createHmac } from "node:crypto";
import type { Domain } from "../../core/records.ts";

/** Stands for a person within a domain, whatever the case, spacing or Unicode form of their name. */
export function personHashOf(key: string, domain: Domain, name: string): string {
  const plain = name.normalize().toLowerCase().trim().replace(/\s+/g, " ");
  return createHmac("sha256", key).update(`${domain}\n${plain}`).digest("hex").slice(0, 32);
}
