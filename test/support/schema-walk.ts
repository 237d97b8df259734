/** Writes operations from the schema itself, so that what is added later is tested without anyone remembering to. */
import { readFileSync } from "node:fs";
import {
  buildSchema,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLObjectType,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  isUnionType,
} from "graphql";

type AnyField = GraphQLField<unknown, unknown>;

export const SCHEMA_TEXT = readFileSync(new URL("../../schema.graphql", import.meta.url), "utf8");
export const SCHEMA = buildSchema(SCHEMA_TEXT);

export interface Operation {
  kind: "query" | "mutation";
  field: AnyField;
  /** As the field's description states them. */
  roles: string[] | "anyone";
}

export const OPERATIONS: Operation[] = (["query", "mutation"] as const).flatMap((kind) => {
  const type = kind === "query" ? SCHEMA.getQueryType() : SCHEMA.getMutationType();
  return Object.values(type?.getFields() ?? {}).map((field) => {
    const roles = /Roles: (.*)\.$/.exec(field.description ?? "")?.[1].split(", ");
    return { kind, field, roles: field.description?.endsWith("Needs no sign-in.") ? "anyone" : (roles ?? []) };
  });
});

const SCALARS: Record<string, string> = { Int: "1", Float: "1", Boolean: "true", JSONObject: "{}" };

function literal(type: GraphQLInputType, id: string): string {
  if (isNonNullType(type)) return literal(type.ofType, id);
  if (isListType(type)) return `[${literal(type.ofType, id)}]`;
  if (isEnumType(type)) return type.getValues()[0].name;
  if (isInputObjectType(type)) return `{ ${required(Object.values(type.getFields()), id)} }`;
  return SCALARS[type.name] ?? JSON.stringify(id);
}

function required(inputs: readonly { name: string; type: GraphQLInputType }[], id: string): string {
  return inputs.flatMap(({ name, type }) => (isNonNullType(type) ? [`${name}: ${literal(type, id)}`] : [])).join(", ");
}

function selection(type: GraphQLObjectType, id: string, depth: number): string {
  const inner = Object.values(type.getFields()).filter(
    (each) => each.name !== "edges" && (depth > 0 || isLeafType(getNamedType(each.type))),
  );
  return `{ __typename ${inner.map((each) => select(each, id, depth - 1)).join(" ")} }`;
}

function select(field: AnyField, id: string, depth: number): string {
  const given = required(field.args, id);
  const call = given ? `${field.name}(${given})` : field.name;
  const type = getNamedType(field.type);
  if (isObjectType(type)) return `${call} ${selection(type, id, depth)}`;
  if (!isUnionType(type)) return call;
  return `${call} { ${type
    .getTypes()
    .map((member) => `... on ${member} ${selection(member, id, depth)}`)
    .join(" ")} }`;
}

/** Every required id or text is `id`. It selects all fields, down to `depth` objects below the operation's own. */
export function operationText({ kind, field }: Operation, id: string, depth = 0): string {
  return `${kind} { ${select(field, id, depth)} }`;
}
