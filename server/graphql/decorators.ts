/**
 * type-graphql's decorators with the optional parts made compulsory: everything has a description, and every
 * operation says who may call it. The linter keeps the originals out of the features.
 */
import "reflect-metadata";
import * as typed from "type-graphql";
import type { Role } from "../users/role.ts";

export { Args, ArgsType, Ctx, Float, ID, Int, Resolver, Root } from "type-graphql";

export type TypeThunk = Parameters<typeof typed.Arg>[1] & (() => unknown);
export type Audience = readonly Role[] | "anyone";
interface Options {
  nullable?: boolean | "items";
  defaultValue?: unknown;
}

export const NULLABLE = { nullable: true };

export const ObjectType = (description: string, name?: string): ClassDecorator =>
  name ? typed.ObjectType(name, { description }) : typed.ObjectType({ description });

export const InputType = (description: string, name?: string): ClassDecorator =>
  name ? typed.InputType(name, { description }) : typed.InputType({ description });

export const Field = (type: TypeThunk, description: string, options?: Options): PropertyDecorator =>
  typed.Field(type, { description, ...options });

export const FieldResolver = (type: TypeThunk, description: string, options?: Options): MethodDecorator =>
  typed.FieldResolver(type, { description, ...options });

export const Arg = (name: string, type: TypeThunk, description: string, options?: Options): ParameterDecorator =>
  typed.Arg(name, type, { description, ...options }) as ParameterDecorator;

export const IdArg = (what: string, name = "id"): ParameterDecorator => Arg(name, () => typed.ID, `The ${what}'s id.`);

function restricted(audience: Audience, operation: MethodDecorator): MethodDecorator {
  return (target, key, descriptor) => {
    if (audience !== "anyone") typed.Authorized(audience)(target, key, descriptor);
    operation(target, key, descriptor);
  };
}

function describe(audience: Audience, description: string): string {
  return audience === "anyone" ? `${description} Needs no sign-in.` : `${description} Roles: ${audience.join(", ")}.`;
}

export const Query = (audience: Audience, type: TypeThunk, description: string, options?: Options): MethodDecorator =>
  restricted(audience, typed.Query(type, { description: describe(audience, description), ...options }));

export const Mutation = (audience: Audience, type: TypeThunk, description: string): MethodDecorator =>
  restricted(audience, typed.Mutation(type, { description: describe(audience, description) }));

export const Subscription = (
  audience: Audience,
  type: TypeThunk,
  description: string,
  subscribe: NonNullable<typed.SubscriptionOptions["subscribe"]>,
): MethodDecorator =>
  restricted(audience, typed.Subscription(type, { description: describe(audience, description), subscribe }));

/** Makes a GraphQL enum from its members' descriptions. */
export function defineEnum<Member extends string>(
  name: string,
  description: string,
  members: Record<Member, string>,
): { [Key in Member]: Key } {
  const entries = Object.entries<string>(members);
  const values = Object.fromEntries(entries.map(([member]) => [member, member]));
  const valuesConfig = Object.fromEntries(entries.map(([member, text]) => [member, { description: text }]));
  typed.registerEnumType(values, { name, description, valuesConfig });
  return values as { [Key in Member]: Key };
}

export function defineUnion(name: string, description: string, members: (new () => object)[]): object {
  return typed.createUnionType({ name, description, types: () => members });
}
