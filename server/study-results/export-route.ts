import { Router } from "express";
import type { EntityManager } from "typeorm";
import type { Answers } from "../../core/studies/answers.ts";
import { type ExportedRating, writeRatingsCsv } from "../../formats/studies/write-ratings.ts";
import { pseudonymOf } from "../annotators/annotator.ts";
import { found } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Study } from "../studies/study.ts";
import { requireUnblinded } from "../studies/study-lock.ts";
import { StudyPosition } from "../studies/study-position.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { READERS } from "../users/role.ts";

type Stored = Omit<ExportedRating, "rater" | "guidance" | keyof Answers> & {
  number: number;
  sentences: string[];
  answers: Answers | null;
};

export const exportPath = (studyId: string): string => `/exports/studies/${studyId}/ratings.csv`;

async function exportedRatings(db: EntityManager, studyId: string): Promise<ExportedRating[]> {
  const rows = await db.sql<Stored[]>`
    SELECT annotator.number, "chessRating" AS "raterRating", condition.name AS condition, position.label AS "positionId",
      fen, "wrongMove", mode, sentences, answers, "skipReason", seconds, "submittedAt",
      CASE WHEN condition.id IS NULL THEN 'check' ELSE lower(status) END AS status,
      CASE WHEN "isImported" THEN 'imported' ELSE 'measured' END AS source
    FROM assignments assignment
    JOIN annotators annotator ON annotator.id = "annotatorId"
    JOIN study_items item ON item.id = "itemId"
    JOIN study_positions position ON position.id = "positionId"
    LEFT JOIN conditions condition ON condition.id = "conditionId"
    WHERE assignment."studyId" = ${studyId} AND status IN ('RATED', 'SKIPPED')
    ORDER BY annotator.number, assignment.number`;
  return rows.map(({ answers, sentences, ...row }) => ({
    ...row,
    rater: pseudonymOf(row),
    guidance: sentences.join(""),
    scores: answers?.scores ?? {},
    misleadingSentences: answers?.misleadingSentences.map((index) => sentences[index]) ?? [],
    comment: answers?.comment ?? "",
  }));
}

export function exportRoutes(lab: Lab): Router {
  return Router().get<string, { id: string }>(exportPath(":id"), async (request, response) => {
    requireRole(await authenticate(lab.db, secretOf(lab, request)), READERS);
    const study = found(await lab.db.findOneBy(Study, { id: request.params.id }), "study");
    requireUnblinded(study);
    const isSynthetic = await lab.db.existsBy(StudyPosition, { studyId: study.id, isSynthetic: true });
    response.attachment(isSynthetic ? "ratings-of-synthetic-positions.csv" : "ratings.csv");
    response.send(writeRatingsCsv(study.rubric, await exportedRatings(lab.db, study.id)));
  });
}
