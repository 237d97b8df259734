import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { Router } from "express";
import type { Lab } from "../lab.ts";
import { log } from "../log.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { takeSnapshot } from "./snapshot.ts";
import { writeBackup } from "./write-backup.ts";

export function backupRoutes(lab: Lab): Router {
  return Router().get("/exports/backup.tar.gz", async (request, response) => {
    requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
    // On the stored files' own disk, and cleared at the next start if this server dies.
    const folder = await mkdtemp(join(lab.files.pathOf("unfinished"), "backup-"));
    try {
      const snapshot = await takeSnapshot(lab, folder);
      await writeBackup(snapshot, response.attachment("studentsim-backup.tar.gz"));
      log.info({ files: snapshot.files.length }, "A backup was sent.");
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}
