import { hash, verify } from "@node-rs/argon2";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Context } from "../graphql/context.ts";
import { Refusal } from "../graphql/errors.ts";
import { daysFromNow, hashSecret } from "../secrets.ts";
import { type Actor, sessionCookie } from "./authentication.ts";
import { Token } from "./token.ts";
import { issueToken } from "./token-service.ts";
import { User } from "./user.ts";

const SESSION_DAYS = 30;
const WINDOW_SECONDS = 15 * 60;
const failuresPerAccount = new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS });
const failuresPerAddress = new RateLimiterMemory({ points: 100, duration: WINDOW_SECONDS });

export async function startSession({ lab, response }: Context, user: User): Promise<Actor> {
  const { name, role, id: userId } = user;
  const expiresAt = daysFromNow(SESSION_DAYS);
  const { secret, token } = await issueToken(lab.db, { kind: "session", name, role, userId, expiresAt });
  const secure = lab.address.publicUrl.startsWith("https:");
  response?.cookie(sessionCookie(lab), secret, { httpOnly: true, sameSite: "lax", secure, expires: expiresAt });
  return { tokenId: token.id, name, role, userId };
}

export async function endSession({ lab, response, secret }: Context): Promise<void> {
  if (secret) await lab.db.delete(Token, { kind: "session", secretHash: hashSecret(secret) });
  response?.clearCookie(sessionCookie(lab));
}

/** Attempts are counted before the check and forgiven after it, so that sending many at once gains nothing. */
export async function checkPassword({ lab, response }: Context, typedEmail: string, password: string): Promise<User> {
  const email = typedEmail.trim().toLowerCase();
  const address = response?.req.ip ?? "";
  const account = hashSecret(`${address} ${email}`);
  try {
    await failuresPerAddress.consume(address);
    await failuresPerAccount.consume(account);
  } catch (refusal) {
    const minutes = Math.ceil((refusal as RateLimiterRes).msBeforeNext / 60_000);
    throw new Refusal("RATE_LIMITED", `Too many wrong passwords. Try again in ${minutes} min.`);
  }
  const user = await lab.db.findOneBy(User, { email });
  // An unknown address costs a hash too, or the delay would tell who has an account.
  const isRight = user ? await verify(user.passwordHash, password) : await hash(password).then(() => false);
  if (!user || !isRight) throw new Refusal("BAD_USER_INPUT", "The email or the password is wrong.", "password");
  await Promise.all([failuresPerAddress.reward(address), failuresPerAccount.delete(account)]);
  return user;
}
