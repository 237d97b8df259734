/** The part of MLflow's search syntax that is understood here: `metrics.loss < 0.5 AND params.seed = '1'`. */
import { InputError, quote } from "../input-error.ts";

const ATTRIBUTES = { run_name: "text", status: "text", start_time: "number", end_time: "number" } as const;
export type Attribute = keyof typeof ATTRIBUTES;

export type Subject = { of: "metric" | "param" | "tag"; key: string } | { of: "attribute"; key: Attribute };

interface Condition {
  subject: Subject;
  /** One of `OPERATORS`, which SQL spells the same way. */
  operator: string;
  value: number | string;
}

interface Ordering {
  subject: Subject;
  direction: "ASC" | "DESC";
}

const OPERATORS = { number: ["=", "!=", "<", "<=", ">", ">="], text: ["=", "!=", "LIKE", "ILIKE"] };

const SUBJECT = /(?:(metric|param|tag|attribute)s?\.)?(?:`([^`]+)`|"([^"]+)"|([\w./-]+))/.source;
const VALUE = /'([^']*)'|"([^"]*)"|([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)/.source;
const CONDITION = new RegExp(`^${SUBJECT}\\s*([!<>]=|[=<>]|\\bI?LIKE)\\s*(?:${VALUE})(?:\\s+AND\\s+|$)`, "i");
const ORDERING = new RegExp(`^${SUBJECT}(?:\\s+(ASC|DESC))?$`, "i");

function subjectIn([, prefix = "attribute", backticked, quoted, bare]: RegExpExecArray): Subject {
  const subject = { of: prefix.toLowerCase(), key: backticked ?? quoted ?? bare } as Subject;
  if (subject.of !== "attribute" || Object.hasOwn(ATTRIBUTES, subject.key)) return subject;
  const known = ["metrics.NAME", "params.NAME", "tags.NAME", ...Object.keys(ATTRIBUTES)];
  throw new InputError(`Runs cannot be searched by ${quote(subject.key)}. Use one of ${known.join(", ")}.`);
}

function conditionIn(match: RegExpExecArray): Condition {
  const subject = subjectIn(match);
  const [written, singleQuoted, doubleQuoted, number] = match.slice(5);
  const operator = written.toUpperCase();
  const type = subject.of === "attribute" ? ATTRIBUTES[subject.key] : subject.of === "metric" ? "number" : "text";
  if (!OPERATORS[type].includes(operator) || (type === "number") !== (number !== undefined)) {
    const wanted = type === "number" ? "a number" : "text in quotes";
    throw new InputError(`Compare ${quote(subject.key)} with ${wanted}, by one of ${OPERATORS[type].join(" ")}.`);
  }
  return { subject, operator, value: singleQuoted ?? doubleQuoted ?? Number(number) };
}

export function parseFilter(filter: string): Condition[] {
  const conditions: Condition[] = [];
  for (let rest = filter.trim(); rest; ) {
    const match = CONDITION.exec(rest);
    if (!match) {
      const form = "comparisons such as metrics.loss < 0.5, joined by AND. OR, IN and IS NULL are not supported";
      throw new InputError(`The filter cannot be read from ${quote(rest)}. It takes ${form}.`);
    }
    conditions.push(conditionIn(match));
    rest = rest.slice(match[0].length);
  }
  return conditions;
}

export function parseOrdering(ordering: string): Ordering {
  const match = ORDERING.exec(ordering.trim());
  if (!match) throw new InputError(`${quote(ordering)} is not an order such as "metrics.loss DESC".`);
  return { subject: subjectIn(match), direction: match[5]?.toUpperCase() === "DESC" ? "DESC" : "ASC" };
}
