import { hash } from "@node-rs/argon2";
import { type EntityManager, IsNull, MoreThan, Not } from "typeorm";
import { z } from "zod";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { daysFromNow, hashSecret, newSecret } from "../secrets.ts";
import { Invitation } from "./invitation.ts";
import type { Role } from "./role.ts";
import { Token } from "./token.ts";
import { User } from "./user.ts";

const INVITATION_DAYS = 7;
const passwordSchema = z.object({ password: z.string().min(10, "use at least 10 characters").max(1000) });
const profileSchema = z.object({
  name: z.string().trim().min(1).max(200),
  email: z
    .string()
    .trim()
    .toLowerCase()
    .max(320)
    .pipe(z.email({ pattern: z.regexes.unicodeEmail })),
});

export interface IssuedInvitation {
  url: string;
  invitation: Invitation;
}

export async function invite(lab: Lab, role: Role, userId: string | null = null): Promise<IssuedInvitation> {
  const { secret, secretHash } = newSecret();
  const fields = { secretHash, role, userId, expiresAt: daysFromNow(INVITATION_DAYS) };
  // In the fragment, the secret reaches no access log and no Referer.
  return {
    url: `${lab.address.publicUrl}/join/#${secret}`,
    invitation: await lab.db.save(lab.db.create(Invitation, fields)),
  };
}

/** While nobody is a lead, each start prints a new link, and the earlier ones stop working. */
export async function inviteFirstLead(lab: Lab): Promise<string | null> {
  if (await lab.db.existsBy(User, { role: "LEAD" })) return null;
  await lab.db.delete(Invitation, { role: "LEAD", userId: IsNull() });
  return (await invite(lab, "LEAD")).url;
}

export function findInvitation(db: EntityManager, secret: string): Promise<Invitation | null> {
  return db.findOneBy(Invitation, { secretHash: hashSecret(secret), expiresAt: MoreThan(new Date()) });
}

export async function acceptInvitation(db: EntityManager, input: { token: string }): Promise<User> {
  const spent = new Refusal(
    "NOT_FOUND",
    "This link has been used, has expired or was revoked. Ask a lead for another.",
  );
  const invitation = await findInvitation(db, input.token);
  if (!invitation) throw spent;
  const passwordHash = await hash(validated(passwordSchema, input).password);

  return db.transaction(async (transaction) => {
    if (!(await transaction.delete(Invitation, invitation.id)).affected) throw spent;
    if (invitation.userId) return setPassword(transaction, invitation.userId, passwordHash);
    const profile = validated(profileSchema, input);
    if (await transaction.existsBy(User, { email: profile.email })) {
      throw new Refusal("CONFLICT", "An account with this email exists. Sign in, or use another.", "email");
    }
    return transaction.save(transaction.create(User, { ...profile, role: invitation.role, passwordHash }));
  });
}

/** Whoever knew the old password is signed out. */
async function setPassword(db: EntityManager, userId: string, passwordHash: string): Promise<User> {
  await db.update(User, userId, { passwordHash });
  await db.delete(Token, { userId, kind: "session" });
  await db.delete(Invitation, { userId });
  return db.findOneByOrFail(User, { id: userId });
}

export async function changePassword(db: EntityManager, user: User, password: string): Promise<User> {
  const passwordHash = await hash(validated(passwordSchema, { password }).password);
  return db.transaction((transaction) => setPassword(transaction, user.id, passwordHash));
}

async function requireAnotherLead(transaction: EntityManager, id: string): Promise<void> {
  // Two leads who demote each other at once must not both succeed.
  await transaction.query("LOCK TABLE users IN EXCLUSIVE MODE");
  const user = found(await transaction.findOneBy(User, { id }), "user");
  if (user.role === "LEAD" && !(await transaction.existsBy(User, { role: "LEAD", id: Not(id) }))) {
    throw new Refusal("CONFLICT", "This is the only lead. Make someone else a lead first.");
  }
}

export function setUserRole(db: EntityManager, id: string, role: Role): Promise<User> {
  return db.transaction(async (transaction) => {
    if (role !== "LEAD") {
      await requireAnotherLead(transaction, id);
      await transaction.delete(Token, { userId: id, kind: "api", role: Not(role) });
    }
    await transaction.update(User, id, { role });
    await transaction.update(Token, { userId: id, kind: "session" }, { role });
    return found(await transaction.findOneBy(User, { id }), "user");
  });
}

export function removeUser(db: EntityManager, id: string): Promise<void> {
  return db.transaction(async (transaction) => {
    await requireAnotherLead(transaction, id);
    await transaction.delete(User, id);
  });
}
