/** The server's side of a runner's `ScoreCache`. */
import { type Request, Router } from "express";
import { scoreLookupSchema, scoreRecordSchema } from "../../core/tutoring/score-cache.ts";
import { parsed, Refusal } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { Lab } from "../lab.ts";
import { lookUpScores, recordScores } from "./engine-score.ts";

export function engineScoreRoutes(lab: Lab, attemptOf: (request: Request) => Job): Router {
  return Router()
    .use((request, _response, next) => {
      if (attemptOf(request).kind !== "SCORE_POSITIONS") {
        throw new Refusal("FORBIDDEN", "Only a job that scores positions may use the engine's scores.");
      }
      next();
    })
    .post("/look-up", async (request, response) => {
      response.json(await lookUpScores(lab.db, parsed(scoreLookupSchema, request.body).hashes));
    })
    .post("/record", async (request, response) => {
      await recordScores(lab.db, parsed(scoreRecordSchema, request.body).scores);
      response.json({});
    });
}
