import { finished } from "node:stream/promises";
import { type Request, type Response, Router } from "express";
import { z } from "zod";
import { found, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { fileTooLarge, MAX_FILE_BYTES } from "./file-store.ts";
import { StoredFile } from "./stored-file.ts";

const nameSchema = z.string().trim().min(1).max(255);

export const storedFile = async ({ db }: Lab, id: string): Promise<StoredFile> =>
  found(await db.findOneBy(StoredFile, { id }), "file");

/** Always as an attachment of no particular type, so that no stored file can run as a page. */
export function sendFile({ files }: Lab, file: StoredFile, response: Response, name?: string): void {
  response.attachment(name ?? file.name ?? file.id).type("application/octet-stream");
  response.sendFile(files.pathOf(file.id), { dotfiles: "allow", cacheControl: false });
}

/** The connection outlives a failure to store the body, so that the sender can be told why. */
export function bodyOf(request: Request): AsyncIterable<Uint8Array> {
  if (Number(request.headers["content-length"]) > MAX_FILE_BYTES) throw fileTooLarge();
  return request.iterator({ destroyOnReturn: false });
}

/** Leads only: uploads hold outside names, and an adapter can identify its student. */
export function fileRoutes(lab: Lab): Router {
  return Router()
    .use(async (request, _response, next) => {
      requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
      next();
    })
    .post("/", async (request, response) => {
      const { name } = validated(z.object({ name: nameSchema }), request.query);
      response.status(201).json(await lab.files.write(bodyOf(request), { name }));
    })
    .get("/:id", async (request, response) => {
      const { name } = validated(z.object({ name: nameSchema.optional() }), request.query);
      const file = await storedFile(lab, request.params.id);
      // A browser checks no hash, and a refusal has to come before the first byte.
      await finished(lab.files.stream(file).resume());
      sendFile(lab, file, response, name);
    });
}
