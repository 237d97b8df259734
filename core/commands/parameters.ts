/** What a lead may fill in when launching a command. A value is checked against its type, and then stays text. */
import { z } from "zod";
import { InputError, quote } from "../input-error.ts";

const description = z.string().max(1000).default("");
const range = { min: z.number().optional(), max: z.number().optional() };

const shapeSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), description, default: z.string().optional() }),
  z.strictObject({ type: z.literal("integer"), description, ...range, default: z.number().optional() }),
  z.strictObject({ type: z.literal("number"), description, ...range, default: z.number().optional() }),
  z.strictObject({ type: z.literal("boolean"), description, default: z.boolean().optional() }),
  z.strictObject({
    type: z.literal("choice"),
    description,
    choices: z.array(z.string().min(1)).min(1),
    default: z.string().optional(),
  }),
]);
type Parameter = z.infer<typeof shapeSchema>;

const MAX_TEXT_CHARACTERS = 1000;
const NUMERALS = { integer: /^-?\d{1,15}$/, number: /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i };

function faultOf(parameter: Parameter, value: string): string | null {
  if (value.length > MAX_TEXT_CHARACTERS) return `is longer than ${MAX_TEXT_CHARACTERS} characters`;
  switch (parameter.type) {
    case "text":
      if (/[\p{Cc}\p{Cs}]/u.test(value)) return "holds a control character";
      return /^[-@]/.test(value) ? "starts with - or @, which a program could take for an option" : null;
    case "boolean":
      return value === "true" || value === "false" ? null : "is neither true nor false";
    case "choice":
      return parameter.choices.includes(value) ? null : `is not one of ${parameter.choices.join(", ")}`;
    default: {
      const { type, min = -Infinity, max = Infinity } = parameter;
      if (!NUMERALS[type].test(value)) return type === "integer" ? "is not a whole number" : "is not a number";
      if (Number(value) < min) return `is below ${min}`;
      return Number(value) > max ? `is above ${max}` : null;
    }
  }
}

export const parameterSchema = shapeSchema.superRefine((parameter, context) => {
  const fault = parameter.default !== undefined && faultOf(parameter, String(parameter.default));
  if (fault) context.addIssue({ code: "custom", path: ["default"], message: `it ${fault}` });
});

/** Every parameter's value: the one given, or else its default. */
export function fillParameters(
  parameters: Record<string, Parameter>,
  given: Record<string, string>,
): Record<string, string> {
  const names = Object.keys(parameters);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(`The command has no parameter ${quote(unknown)}. It has: ${names.join(", ") || "none"}.`);
  const values = Object.entries(parameters).map(([name, parameter]) => {
    const value = Object.hasOwn(given, name) ? given[name] : parameter.default?.toString();
    if (value === undefined) throw new InputError(`The parameter ${name} needs a value.`);
    const fault = faultOf(parameter, value);
    if (fault) throw new InputError(`The parameter ${name}: ${quote(value)} ${fault}.`);
    return [name, value];
  });
  return Object.fromEntries(values);
}
