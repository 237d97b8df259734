import { writeFileSync } from "node:fs";
import { lexicographicSortSchema, printSchema } from "graphql";
import { createSchema } from "../server/graphql/schema.ts";

writeFileSync(process.argv[2], `${printSchema(lexicographicSortSchema(createSchema()))}\n`);
