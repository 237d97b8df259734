import type { EntityManager } from "typeorm";
import { z } from "zod";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { daysFromNow, newSecret } from "../secrets.ts";
import type { Actor } from "./authentication.ts";
import type { Role } from "./role.ts";
import { Token } from "./token.ts";

export interface IssuedToken {
  secret: string;
  token: Token;
}

export async function issueToken(
  db: EntityManager,
  fields: Pick<Token, "kind" | "name" | "role" | "userId" | "expiresAt">,
): Promise<IssuedToken> {
  const { secret, secretHash } = newSecret();
  return { secret, token: await db.save(db.create(Token, { ...fields, secretHash })) };
}

/** Replaces the one of the server that last ran here. */
export async function issueLocalToken(db: EntityManager): Promise<string> {
  await db.delete(Token, { kind: "local" });
  const fields = { kind: "local", name: "Command line", role: "LEAD", userId: null, expiresAt: null } as const;
  return (await issueToken(db, fields)).secret;
}

const apiTokenSchema = z.object({
  name: z.string().trim().min(1).max(200),
  expiresInDays: z.int().min(1).max(3650).optional(),
});

export function createApiToken(
  db: EntityManager,
  actor: Actor,
  input: { name: string; role?: Role | null; expiresInDays?: number | null },
): Promise<IssuedToken> {
  const { name, expiresInDays } = validated(apiTokenSchema, input);
  const role = input.role ?? actor.role;
  if (actor.role !== "LEAD" && role !== actor.role) {
    throw new Refusal("FORBIDDEN", "Only a lead can make a token for another role.", "role");
  }
  if (actor.role !== "LEAD" && !actor.userId) {
    throw new Refusal("FORBIDDEN", "This token belongs to no account, so it cannot make others.");
  }
  const expiresAt = expiresInDays ? daysFromNow(expiresInDays) : null;
  return issueToken(db, { kind: "api", name, role, userId: actor.userId, expiresAt });
}

/** Leads manage every API token, and others their own. */
export function tokensManagedBy({
  role,
  userId,
  tokenId,
}: Actor): Partial<Pick<Token, "kind" | "id">> & { userId?: string } {
  if (role === "LEAD") return { kind: "api" };
  return userId ? { kind: "api", userId } : { kind: "api", id: tokenId };
}

export async function revokeApiToken(db: EntityManager, actor: Actor, id: string): Promise<void> {
  const managed = await db.findBy(Token, tokensManagedBy(actor));
  await db.remove(
    found(
      managed.find((token) => token.id === id),
      "token",
    ),
  );
}
