import type { EntityManager } from "typeorm";
import { z } from "zod";
import { DOMAINS } from "../../core/records.ts";
import { BUILT_IN_MODES } from "../../seeds/guidance-modes.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { GuidanceMode } from "./guidance-mode.ts";

const modeSchema = z.object({
  domain: z.enum(DOMAINS),
  key: z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, "use up to 64 lower-case letters, digits and underscores"),
  name: z.string().trim().min(1).max(200),
  description: z.string().trim().min(1).max(2000),
  statesAnswer: z.boolean(),
});

export async function seedGuidanceModes(db: EntityManager): Promise<void> {
  await db.upsert(
    GuidanceMode,
    BUILT_IN_MODES.map((mode) => ({ ...mode, builtIn: true })),
    ["domain", "key"],
  );
}

export async function createGuidanceMode(db: EntityManager, input: object): Promise<GuidanceMode> {
  const mode = validated(modeSchema, input);
  if (await db.existsBy(GuidanceMode, { domain: mode.domain, key: mode.key })) {
    throw new Refusal("CONFLICT", "This domain has a mode with this key.", "key");
  }
  return db.save(db.create(GuidanceMode, { ...mode, builtIn: false }));
}

export async function deleteGuidanceMode(db: EntityManager, id: string): Promise<void> {
  const mode = found(await db.findOneBy(GuidanceMode, { id }), "guidance mode");
  if (mode.builtIn) throw new Refusal("CONFLICT", "A built-in guidance mode cannot be deleted.");
  await db.remove(mode);
}
