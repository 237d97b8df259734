/** What only the operator may decide, and so no API argument can. It is read once, when the server starts. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { commandSchema } from "../core/commands/declaration.ts";
import { endpointSchema } from "../core/endpoints/endpoint.ts";
import { InputError } from "../core/input-error.ts";
import { lichessSchema } from "../core/jobs/fetch-games.ts";
import { executorSchema, retriesSchema, withLocal } from "./executors/settings.ts";

const nameSchema = z.string().regex(/^[a-z0-9][a-z0-9._-]{0,63}$/);
const NAME_RULE = "name it with up to 64 lower-case letters, digits, dots, hyphens and underscores";

/** A mapping from names to settings, as a list. */
function named<Settings extends object>(schema: z.ZodType<Settings>): z.ZodType<(Settings & { name: string })[]> {
  return z
    .record(nameSchema, schema, { error: ({ code }) => (code === "invalid_key" ? NAME_RULE : undefined) })
    .nullish()
    .transform((entries) => Object.entries(entries ?? {}).map(([name, settings]) => ({ ...settings, name })));
}

const configurationSchema = z.strictObject({
  endpoints: named(endpointSchema),
  commands: named(commandSchema),
  executors: named(executorSchema).transform(withLocal),
  retries: retriesSchema,
  lichess: lichessSchema,
});
export type Configuration = z.infer<typeof configurationSchema>;

/** Errors name a place and quote no value, in case a key was pasted there. */
export function parseConfiguration(text: string, file: string): Configuration {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) {
    const cause = error.code.toLowerCase().replaceAll("_", " ");
    throw new InputError(`${file}, line ${lineCounter.linePos(error.pos[0]).line}: this is not valid YAML (${cause}).`);
  }
  let settings: unknown;
  try {
    settings = document.toJS() ?? {};
  } catch {
    throw new InputError(`${file}: an alias (*name) or a merge (<<) does not lead to a usable anchor (&name).`);
  }
  const result = configurationSchema.safeParse(settings);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [file, path.join("."), message].filter(Boolean));
  throw new InputError(problems.map((parts) => parts.join(": ")).join("\n"));
}

/** A file that was asked for must exist. The data directory's `lab.yaml` need not. */
export function readConfiguration(dataDirectory: string, given?: string): Configuration {
  const file = given ?? join(dataDirectory, "lab.yaml");
  if (existsSync(file)) return parseConfiguration(readFileSync(file, "utf8"), file);
  if (given) throw new InputError(`There is no configuration file ${given}.`);
  return parseConfiguration("", file);
}
