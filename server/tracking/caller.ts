/** Who is calling the tracking API. Statements check that themselves, which saves each request a round trip. */
import type { EntityManager } from "typeorm";
import { Refusal } from "../graphql/errors.ts";
import { LEADS, READERS, type Role } from "../users/role.ts";
import { queryPrepared } from "./prepared.ts";

export interface Caller {
  db: EntityManager;
  secretHash: string;
}

const ROLES = { read: READERS, write: LEADS };
type Access = keyof typeof ROLES;

/** A job's secret exists only while its attempt runs. `$1` is the secret's hash. */
const CREDENTIALS = `
  SELECT name, role, NULL::uuid AS "jobId", NULL::int AS attempt FROM tokens
  WHERE "secretHash" = $1 AND ("expiresAt" IS NULL OR "expiresAt" > now())
  UNION ALL SELECT name, NULL, id, attempt FROM jobs WHERE "secretHash" = $1`;

/** SQL for the table `caller`, which has one row if the secret gives this access and none if not. */
export const callerWho = (access: Access): string =>
  `(SELECT * FROM (${CREDENTIALS}) known WHERE role IS NULL OR role = ANY('{${ROLES[access]}}') LIMIT 1) caller`;

export const RUN_IS_IN_REACH = `(caller."jobId" IS NULL OR caller."jobId" = run."jobId")`;

export const unknownSecret = (): Refusal =>
  new Refusal("UNAUTHENTICATED", "Set MLFLOW_TRACKING_TOKEN to an API token, or to the secret of a running job.");

export async function authorize({ db, secretHash }: Caller, access: Access): Promise<void> {
  const [known] = await queryPrepared<{ role: Role | null }>(db, CREDENTIALS, [secretHash]);
  if (!known) throw unknownSecret();
  if (known.role && !ROLES[access].includes(known.role)) {
    throw new Refusal("FORBIDDEN", `This needs the role ${ROLES[access].join(" or ")}.`);
  }
}

/** The row of a statement that joins `callerWho(access)`. If there is none, the refusal says whose fault that is. */
export async function rowFor<Result>(
  caller: Caller,
  { access, about, sql }: { access: Access; about: "run" | "experiment"; sql: string },
  values: unknown[],
): Promise<Result> {
  const [row] = await queryPrepared<Result>(caller.db, sql, [caller.secretHash, ...values]);
  if (row) return row;
  await authorize(caller, access);
  throw new Refusal("NOT_FOUND", `There is no such ${about}.`);
}
