import type { EntityManager } from "typeorm";
import { z } from "zod";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Assignment } from "../rating/assignment.ts";
import { daysFromNow } from "../secrets.ts";
import { logEvent } from "../studies/study-event.ts";
import { requireState, withStudy } from "../studies/study-lock.ts";
import type { Actor } from "../users/authentication.ts";
import { Token } from "../users/token.ts";
import { issueToken } from "../users/token-service.ts";
import { User } from "../users/user.ts";
import { Annotator, pseudonymOf } from "./annotator.ts";

const MAX_ANNOTATORS = 10_000;

const accessSchema = z.object({ expiresInDays: z.number().positive().max(365).default(14) });
const inviteSchema = accessSchema.extend({
  label: z.string().trim().max(200).default(""),
  userId: z.uuid().optional(),
});

interface AnnotatorLink {
  url: string;
  annotator: Annotator;
}

export async function nextAnnotatorNumber(db: EntityManager, studyId: string, adding = 1): Promise<number> {
  const last = (await db.maximum(Annotator, "number", { studyId })) ?? 0;
  if (last + adding > MAX_ANNOTATORS)
    throw new Refusal("CONFLICT", `A study can have ${MAX_ANNOTATORS} annotators at most.`);
  return last + 1;
}

/** Any earlier link stops working. */
async function grantAccess(lab: Lab, db: EntityManager, annotator: Annotator, days: number): Promise<AnnotatorLink> {
  const { id, studyId, tokenId, userId } = annotator;
  const expiresAt = daysFromNow(days);
  if (tokenId) await db.delete(Token, tokenId);
  const fields = { kind: "link", name: pseudonymOf(annotator), role: "ANNOTATOR", userId: null, expiresAt } as const;
  const issued = userId ? null : await issueToken(db, fields);
  await db.update(Annotator, id, { expiresAt, tokenId: issued?.token.id ?? null });
  // In the fragment, the secret reaches no access log and no Referer.
  const url = `${lab.address.publicUrl}/rate/${issued ? `#${issued.secret}` : `?study=${studyId}`}`;
  return { url, annotator: await db.findOneByOrFail(Annotator, { id }) };
}

export function inviteAnnotator(lab: Lab, studyId: string, input: object, actor: Actor): Promise<AnnotatorLink> {
  const { label, userId, expiresInDays } = validated(inviteSchema, input);
  return withStudy(lab.db, studyId, async (db, study) => {
    requireState(study, ["DRAFT", "OPEN", "PAUSED"], "invite annotators");
    const user = userId ? found(await db.findOneBy(User, { id: userId }), "user") : null;
    if (user && user.role !== "ANNOTATOR" && user.id !== actor.userId) {
      throw new Refusal(
        "BAD_USER_INPUT",
        "Only an annotator's account, or your own, can be added. Send others a link.",
        "userId",
      );
    }
    const returning = user && (await db.findOneBy(Annotator, { studyId, userId: user.id }));
    if (returning) return grantAccess(lab, db, returning, expiresInDays);
    const number = await nextAnnotatorNumber(db, studyId);
    const fields = {
      studyId,
      number,
      label: label || (user?.name ?? ""),
      userId: user?.id ?? null,
      isLead: user?.role === "LEAD",
    };
    return grantAccess(lab, db, await db.save(db.create(Annotator, fields)), expiresInDays);
  });
}

export async function renewAnnotator(lab: Lab, id: string, input: object): Promise<AnnotatorLink> {
  const { expiresInDays } = validated(accessSchema, input);
  const { studyId } = found(await lab.db.findOneBy(Annotator, { id }), "annotator");
  return withStudy(lab.db, studyId, async (db, study) => {
    requireState(study, ["DRAFT", "OPEN", "PAUSED"], "renew a link");
    return grantAccess(lab, db, await db.findOneByOrFail(Annotator, { id }), expiresInDays);
  });
}

/** Their ratings stay. The item in their hand returns to the queue. */
export async function revokeAnnotator(lab: Lab, id: string, actor: Actor): Promise<Annotator> {
  const { studyId } = found(await lab.db.findOneBy(Annotator, { id }), "annotator");
  return withStudy(lab.db, studyId, async (db, study) => {
    const annotator = await db.findOneByOrFail(Annotator, { id });
    if (annotator.tokenId) await db.delete(Token, annotator.tokenId);
    await db.update(Annotator, id, { expiresAt: null });
    await db.update(Assignment, { annotatorId: id, status: "HELD" }, { heldUntil: new Date(0) });
    await logEvent(db, study, actor.name, `Revoked the access of ${pseudonymOf(annotator)}.`);
    return Object.assign(annotator, { expiresAt: null });
  });
}
