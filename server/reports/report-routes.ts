import { Router } from "express";
import { z } from "zod";
import { EXTENSIONS, fileNameOf, formatOfFile, REPORTS_PATH } from "../../core/reports/request.ts";
import { createContext } from "../graphql/context.ts";
import { found, parsed } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { requireRole, secretOf } from "../users/authentication.ts";
import { READERS } from "../users/role.ts";
import { prepareReport, requestSchema, writeReport } from "./report-service.ts";

const flag = z.stringbool().optional();
const querySchema = z.looseObject({
  ids: z
    .string()
    .transform((ids) => ids.split(","))
    .optional(),
  minChessRating: z.coerce.number().int().optional(),
  fullyRatedOnly: flag,
  passedChecksOnly: flag,
  imported: flag,
});

export function reportRoutes(lab: Lab): Router {
  const path = `${REPORTS_PATH}/:subject.:extension`;
  return Router().get<string, { subject: string; extension: string }>(path, async (request, response) => {
    const context = await createContext(lab, secretOf(lab, request));
    requireRole(context.actor, READERS);
    const format = found(formatOfFile(request.path), "format");
    const { minChessRating, fullyRatedOnly, passedChecksOnly, imported, ...choices } = parsed(
      querySchema,
      request.query,
    );
    const asked = parsed(requestSchema, { ...choices, subject: request.params.subject });
    const subset = { minChessRating, fullyRatedOnly, passedChecksOnly, imported };
    const prepared = await prepareReport(context, { ...asked, subset });
    const text = await writeReport(prepared, format);
    response.attachment(fileNameOf(`${prepared.report.title} ${asked.table ?? ""}`, EXTENSIONS[format]));
    response.set("Cache-Control", "no-store").send(text);
  });
}
