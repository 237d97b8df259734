/** Records every mutation. What is kept of its arguments is decided by their types, so a new one is safe as it is. */
import type { ApolloServerPlugin } from "@apollo/server";
import {
  defaultFieldResolver,
  GraphQLBoolean,
  type GraphQLField,
  type GraphQLFieldResolver,
  GraphQLID,
  type GraphQLInputType,
  getNamedType,
  isEnumType,
  isInputObjectType,
} from "graphql";
import { z } from "zod";
import type { Context } from "../graphql/context.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Actor } from "../users/authentication.ts";
import { User } from "../users/user.ts";
import type { AuditKind } from "./audit-event.ts";
import { type Act, auditTrail } from "./audit-trail.ts";

type Mutation = GraphQLField<unknown, Context>;
type Kept = Pick<Act, "ids" | "choices">;

const SESSION = ["signIn", "signOut", "acceptInvitation", "changePassword"];
const RATING = ["startRating", "nextTask", "saveDraft", "submitRating", "skipTask"];
const MAX_CHOICES = 20;
const idSchema = z.guid();

/** An `ID` argument takes any text, so only what looks like one of ours is kept. */
const isId = (value: unknown): value is string => idSchema.safeParse(value).success;

function keep(inputs: readonly { name: string; type: GraphQLInputType }[], values: object, kept: Kept): Kept {
  for (const { name, type: wrapped } of inputs) {
    const type = getNamedType(wrapped);
    for (const value of [Reflect.get(values, name) ?? []].flat()) {
      if (value === null) continue;
      if (isInputObjectType(type)) keep(Object.values(type.getFields()), value, kept);
      else if (type === GraphQLID && isId(value)) kept.ids.push(value);
      else if ((isEnumType(type) || type === GraphQLBoolean) && kept.choices.length < MAX_CHOICES)
        kept.choices.push(`${name}: ${type.serialize(value)}`);
    }
  }
  return kept;
}

function kindOf({ name }: Mutation): AuditKind {
  if (SESSION.includes(name)) return "SESSION";
  return RATING.includes(name) ? "RATING" : "CHANGE";
}

function isRefusedAccess(error: unknown, kind: AuditKind): boolean {
  if (!(error instanceof Refusal)) return false;
  return kind === "SESSION" || error.extensions.code === "FORBIDDEN" || error.extensions.code === "UNAUTHENTICATED";
}

/** The typed address is never kept: it may be a password in the wrong box. */
async function accountOf({ lab }: Context, email: unknown): Promise<string | undefined> {
  if (!z.email().safeParse(email).success) return undefined;
  return (await lab.db.findOneBy(User, { email: String(email).toLowerCase() }))?.id;
}

function audited(mutation: Mutation): GraphQLFieldResolver<unknown, Context> {
  const { name: action, resolve = defaultFieldResolver } = mutation;
  const kind = kindOf(mutation);
  const startsSession = getNamedType(mutation.type).name === "Me";
  return async (root, args, context, info) => {
    // Of a rating only the study is kept, so that nothing links an annotator to an item or its scores.
    const inputs = kind === "RATING" ? mutation.args.filter(({ name }) => name === "studyId") : mutation.args;
    const { ids, choices } = keep(inputs, args, { ids: [], choices: [] });
    const record = (act: Pick<Act, "outcome" | "ids" | "userId">, actor: Actor | null): Promise<void> =>
      auditTrail(context.lab).record({ kind, action, choices, ...act }, actor, context.response?.req.ip);
    try {
      const result = await resolve(root, args, context, info);
      const made = kind === "CHANGE" ? [Object(result).id].filter(isId) : [];
      await record({ outcome: "SUCCEEDED", ids: [...made, ...ids] }, startsSession ? (result as Actor) : context.actor);
      return result;
    } catch (error) {
      if (isRefusedAccess(error, kind))
        await record({ outcome: "REFUSED", ids, userId: await accountOf(context, args.email) }, context.actor);
      throw error;
    }
  };
}

/** It wraps the mutations alone. Apollo's `willResolveField` would slow down every field of every query. */
export const auditMutations: ApolloServerPlugin<Context> = {
  async serverWillStart({ schema }) {
    for (const mutation of Object.values(schema.getMutationType()?.getFields() ?? {})) {
      mutation.resolve = audited(mutation);
    }
  },
};
