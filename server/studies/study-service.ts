import type { EntityManager } from "typeorm";
import { z } from "zod";
import { rubricSchema } from "../../core/studies/rubric.ts";
import { DEFAULT_INSTRUCTIONS, DEFAULT_RUBRIC, DEFAULT_STUDENT_PROFILE } from "../../seeds/rubric.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { prepareItems, requireComparable, studyGiveaways } from "./opening.ts";
import { Study, type StudyState } from "./study.ts";
import { ACCEPTED_GIVEAWAYS, logEvent, UNBLINDED } from "./study-event.ts";
import { requireState, withStudy } from "./study-lock.ts";

const settingsSchema = z
  .object({
    experimentId: z.uuid(),
    name: nameSchema,
    instructions: z.string().trim().min(1).max(20_000),
    studentProfile: z.string().trim().max(5000),
    rubric: rubricSchema,
    ratersPerItem: z.int().min(1).max(100),
    itemsPerAnnotator: z.int().min(0).max(20_000),
    attentionCheckEvery: z
      .int()
      .min(0)
      .max(1000)
      .refine((every) => every !== 1, "use 0, or at least 2"),
    holdMinutes: z.number().positive().max(10_080),
    seed: z.int32().min(0),
  })
  .partial();

const DEFAULTS = {
  instructions: DEFAULT_INSTRUCTIONS,
  studentProfile: DEFAULT_STUDENT_PROFILE,
  rubric: DEFAULT_RUBRIC,
  ratersPerItem: 3,
  itemsPerAnnotator: 0,
  attentionCheckEvery: 0,
  holdMinutes: 30,
  seed: 42,
};

/** They change neither what annotators see nor what is compared. */
const ADJUSTABLE_LATER = ["experimentId", "itemsPerAnnotator", "holdMinutes"];

/** CLOSED is final: if a study could open again, closing it would be a way to peek. */
const REACHED_FROM: Record<StudyState, StudyState[]> = {
  DRAFT: [],
  OPEN: ["DRAFT", "PAUSED"],
  PAUSED: ["OPEN"],
  CLOSED: ["DRAFT", "OPEN", "PAUSED"],
};

async function requireExperiment(db: EntityManager, id: string | undefined): Promise<void> {
  if (id) found(await db.findOneBy(Experiment, { id }), "experiment");
}

export async function createStudy(db: EntityManager, input: object, isDemo = false): Promise<Study> {
  const settings = validated(settingsSchema.required({ name: true }), input);
  await requireExperiment(db, settings.experimentId);
  return db.save(db.create(Study, { ...DEFAULTS, ...settings, isDemo }));
}

export function updateStudy(db: EntityManager, id: string, input: object, actor: string): Promise<Study> {
  const detaches = "experimentId" in input && input.experimentId === null;
  const changes = { ...validated(settingsSchema, input), ...(detaches && { experimentId: null }) };
  return withStudy(db, id, async (transaction, study) => {
    await requireExperiment(transaction, changes.experimentId ?? undefined);
    for (const [setting, value] of Object.entries(changes)) {
      if (study.state === "DRAFT" || value === study[setting as keyof Study]) continue;
      if (!ADJUSTABLE_LATER.includes(setting)) requireState(study, ["DRAFT"], `change ${setting}`);
      await logEvent(transaction, study, actor, `Set ${setting} to ${value}.`);
    }
    return transaction.save(Object.assign(study, changes));
  });
}

export function moveStudy(
  db: EntityManager,
  id: string,
  state: StudyState,
  actor: string,
  acceptGiveaways = false,
): Promise<Study> {
  return withStudy(db, id, async (transaction, study) => {
    const verb = { DRAFT: "redraft", OPEN: "open", PAUSED: "pause", CLOSED: "close" }[state];
    requireState(study, REACHED_FROM[state], `${verb} it`);
    let action = `Set the study to ${state.toLowerCase()}.`;
    if (study.state === "DRAFT") await requireComparable(transaction, study);
    if (study.state === "DRAFT" && state === "OPEN") {
      const giveaways = await studyGiveaways(transaction, study);
      if (giveaways.length > 0 && !acceptGiveaways) {
        const advice = "Mend what `giveaways` lists, or open the study with `acceptGiveaways`.";
        throw new Refusal("CONFLICT", `${giveaways[0].explanation} ${advice}`, "acceptGiveaways");
      }
      if (giveaways.length > 0) action += ` ${ACCEPTED_GIVEAWAYS} (findings: ${giveaways.length}).`;
      await prepareItems(transaction, study);
    }
    await logEvent(transaction, study, actor, action);
    return transaction.save(Object.assign(study, { state }));
  });
}

export function unblindEarly(db: EntityManager, id: string, input: object, actor: string): Promise<Study> {
  const { reason } = validated(z.object({ reason: z.string().trim().min(1).max(1000) }), input);
  return withStudy(db, id, async (transaction, study) => {
    requireState(study, ["OPEN", "PAUSED"], "unblind it early");
    if (study.unblindedEarlyAt) throw new Refusal("CONFLICT", "The study has been unblinded already.");
    await logEvent(transaction, study, actor, `${UNBLINDED} ${reason}`);
    return transaction.save(Object.assign(study, { unblindedEarlyAt: new Date() }));
  });
}

export function deleteStudy(db: EntityManager, id: string): Promise<void> {
  return withStudy(db, id, async (transaction) => {
    await transaction.sql`DELETE FROM tokens WHERE id IN (SELECT "tokenId" FROM annotators WHERE "studyId" = ${id})`;
    await transaction.delete(Study, id);
  });
}
