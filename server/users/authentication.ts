import type { IncomingMessage } from "node:http";
import { parse } from "cookie";
import type { EntityManager } from "typeorm";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { hashSecret } from "../secrets.ts";
import type { Role } from "./role.ts";

export interface Actor {
  tokenId: string;
  name: string;
  role: Role;
  userId: string | null;
}

/** Browsers share cookies between ports, so two labs on one machine would sign each other out. */
export const sessionCookie = (lab: Lab): string => `studentsim_${lab.address.port}`;

export function bearerSecret(authorization: unknown): string | undefined {
  return typeof authorization === "string" ? /^Bearer +(\S+)/i.exec(authorization)?.[1] : undefined;
}

export function secretOf(lab: Lab, { headers }: IncomingMessage): string | undefined {
  return bearerSecret(headers.authorization) ?? parse(headers.cookie ?? "")[sessionCookie(lab)];
}

export async function authenticate(db: EntityManager, secret: string | undefined): Promise<Actor | null> {
  if (!secret) return null;
  const [actor] = await db.sql<Actor[]>`
    SELECT id AS "tokenId", name, role, "userId" FROM tokens
    WHERE "secretHash" = ${hashSecret(secret)} AND ("expiresAt" IS NULL OR "expiresAt" > now())`;
  return actor ?? null;
}

export function requireRole(actor: Actor | null, roles: readonly Role[]): Actor {
  if (!actor) throw new Refusal("UNAUTHENTICATED", "Sign in, or send a valid token as `Authorization: Bearer TOKEN`.");
  if (!roles.includes(actor.role)) throw new Refusal("FORBIDDEN", `This needs the role ${roles.join(" or ")}.`);
  return actor;
}
