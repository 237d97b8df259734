import { pipeline } from "node:stream/promises";
import { Router } from "express";
import { z } from "zod";
import { DOMAINS } from "../../core/records.ts";
import { writeZip } from "../../formats/write-archive.ts";
import { parsed, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { archiveOf } from "./archive.ts";
import { type Person, placesOf } from "./places.ts";

const personSchema = z.object({ domain: z.enum(DOMAINS), personHash: z.string() });
const sparedSchema = z.array(z.uuid());

/** It holds no name, since proxies log addresses. */
export function personExportPath(
  { domain, personHash }: Record<keyof Person, string>,
  sparedIds: string[] = [],
): string {
  const query = sparedIds.map((id) => `without=${id}`).join("&");
  return `/exports/people/${domain}/${personHash}.zip${query && `?${query}`}`;
}

export function erasureRoutes(lab: Lab): Router {
  return Router().get(personExportPath({ domain: ":domain", personHash: ":personHash" }), async (request, response) => {
    requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
    const without = parsed(sparedSchema, [request.query.without ?? []].flat());
    const places = await placesOf(lab, validated(personSchema, request.params), without);
    if (places.length === 0) throw new Refusal("NOT_FOUND", "No dataset holds this person.");
    const entries = await archiveOf(lab, places);
    await pipeline(writeZip(entries), response.attachment("student-data.zip"));
  });
}
