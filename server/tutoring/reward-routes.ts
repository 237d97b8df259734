import { Router } from "express";
import { STUDENTSIM } from "../../core/tutoring/conditions.ts";
import { found } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";
import { rewardSpecOf } from "./reward-spec.ts";
import { trainingById } from "./training-service.ts";

/** What the `reward` command needs to serve a training's reward. It fetches the files named here from /files. */
export function rewardRoutes(lab: Lab): Router {
  return Router().get("/tutor-trainings/:id/reward", async (request, response) => {
    requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
    const training = await trainingById(lab.db, request.params.id);
    const episodes = found(training.episodes, "scored positions for this training yet");
    response.json({ reward: await rewardSpecOf(lab.db, training, STUDENTSIM), episodes });
  });
}
