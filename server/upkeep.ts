import { LessThan } from "typeorm";
import type { Lab } from "./lab.ts";
import { Invitation } from "./users/invitation.ts";
import { Token } from "./users/token.ts";

const FIRST_AFTER_MS = 30_000;
const EVERY_MS = 5 * 60_000;

async function tidy({ db, files }: Lab, statements: string[]): Promise<void> {
  const expired = { expiresAt: LessThan(new Date()) };
  await db.delete(Token, expired);
  await db.delete(Invitation, expired);
  await files.sweep();
  for (const statement of statements) await db.query(statement);
}

/** Returns the function that ends it. */
export function startUpkeep(lab: Lab, statements: string[]): () => Promise<void> {
  let round = Promise.resolve();
  const run = (): void => {
    round = round.then(() => tidy(lab, statements)).catch((error) => console.error(`Upkeep failed: ${error.message}`));
  };
  const timers = [setTimeout(run, FIRST_AFTER_MS), setInterval(run, EVERY_MS)];
  return () => {
    timers.forEach(clearInterval);
    return round;
  };
}
