import { type Response, Router } from "express";
import { z } from "zod";
import { found, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { fileTooLarge, MAX_FILE_BYTES } from "./file-store.ts";
import { StoredFile } from "./stored-file.ts";

const nameSchema = z.string().trim().min(1).max(255);

/** Always as an attachment of no particular type, so that no stored file can run as a page. */
export async function sendFile(lab: Lab, id: string, response: Response, name?: string): Promise<void> {
  const file = found(await lab.db.findOneBy(StoredFile, { id }), "file");
  response.attachment(name ?? file.name ?? file.id).type("application/octet-stream");
  response.sendFile(lab.files.pathOf(file.id), { dotfiles: "allow", cacheControl: false });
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
      if (Number(request.headers["content-length"]) > MAX_FILE_BYTES) throw fileTooLarge();
      response.status(201).json(await lab.files.write(request, { name }));
    })
    .get("/:id", (request, response) => {
      const { name } = validated(z.object({ name: nameSchema.optional() }), request.query);
      return sendFile(lab, request.params.id, response, name);
    });
}
