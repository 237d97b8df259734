import { createHash, randomBytes } from "node:crypto";

/** With 256 random bits there is nothing to guess, so a fast hash is enough. */
export const hashSecret = (secret: string): string => createHash("sha256").update(secret).digest("hex");

export function newSecret(): { secret: string; secretHash: string } {
  const secret = `ssl_${randomBytes(32).toString("base64url")}`;
  return { secret, secretHash: hashSecret(secret) };
}

export const daysFromNow = (days: number): Date => new Date(Date.now() + days * 86_400_000);
