import { isEnumType, isInputObjectType, isObjectType, lexicographicSortSchema, printSchema } from "graphql";
import { expect, it } from "vitest";
import { OPERATIONS, SCHEMA, SCHEMA_TEXT } from "../../test/support/schema-walk.ts";
import { createSchema } from "./schema.ts";

it("is the one in schema.graphql (`npm run schema` rewrites that)", () => {
  expect(`${printSchema(lexicographicSortSchema(createSchema()))}\n`).toBe(SCHEMA_TEXT);
});

it("describes every type, field, argument and enum value", () => {
  const types = Object.values(SCHEMA.getTypeMap()).filter(
    ({ name }) => !/^(__.*|Query|Mutation|Subscription)$/.test(name),
  );
  const members = Object.values(SCHEMA.getTypeMap())
    .filter(({ name }) => !name.startsWith("__"))
    .flatMap((type): readonly { name: string; description?: string | null }[] => {
      if (isObjectType(type)) return Object.values(type.getFields()).flatMap((field) => [field, ...field.args]);
      if (isInputObjectType(type)) return Object.values(type.getFields());
      return isEnumType(type) ? type.getValues() : [];
    });
  expect([...types, ...members].filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

it("says of every operation who may call it", () => {
  expect(OPERATIONS.filter(({ roles }) => roles.length === 0).map(({ field }) => field.name)).toEqual([]);
});
