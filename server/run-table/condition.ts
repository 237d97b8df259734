/**
 * Reads conditions such as `metrics.fidelity > 0.5 AND (seed IN (1, 2) OR NOT tags = 'draft')`.
 * AND binds more tightly than OR. `!=`, `NOT IN`, `NOT LIKE` and `IS NULL` become negations.
 */
import { InputError, quote } from "../../core/input-error.ts";

export type Literal = string | number | boolean;

export interface Comparison {
  column: string;
  operator: "IN" | "<" | "<=" | ">" | ">=" | "LIKE" | "EXISTS";
  values: Literal[];
}

export type Condition = Comparison | { not: Condition } | { joinedBy: "AND" | "OR"; parts: Condition[] };

const MAX_CHARACTERS = 4000;
const MAX_DEPTH = 20;
const MAX_COMPARISONS = 30;
const TOKEN = /'(?:[^']|'')*'|"(?:[^"]|"")*"|[<>!]=|<>|[\w.+-]+|\S/g;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

class Reader {
  private position = 0;
  private comparisons = 0;

  constructor(private readonly tokens: string[]) {}

  whole(): Condition {
    const condition = this.either(0);
    return this.position === this.tokens.length ? condition : this.fail("AND, OR or the end");
  }

  private fail(expected: string): never {
    const token = this.tokens.at(this.position);
    throw new InputError(`Expected ${expected}, but ${token ? `found ${quote(token)}` : "the filter ends"}.`);
  }

  private take<Word extends string>(...words: Word[]): Word | undefined {
    const word = words.find((each) => each === this.tokens.at(this.position)?.toUpperCase());
    if (word) this.position++;
    return word;
  }

  private require(word: string): void {
    if (!this.take(word)) this.fail(`"${word}"`);
  }

  private series<Item>(separator: string, read: () => Item): Item[] {
    const items = [read()];
    while (this.take(separator)) items.push(read());
    return items;
  }

  private joined(joinedBy: "AND" | "OR", read: () => Condition): Condition {
    const parts = this.series(joinedBy, read);
    return parts.length === 1 ? parts[0] : { joinedBy, parts };
  }

  private either(depth: number): Condition {
    return this.joined("OR", () => this.joined("AND", () => this.single(depth)));
  }

  private single(depth: number): Condition {
    if (depth > MAX_DEPTH) throw new InputError(`A filter can be nested ${MAX_DEPTH} deep at most.`);
    if (this.take("NOT")) return { not: this.single(depth + 1) };
    if (!this.take("(")) return this.comparison();
    const inner = this.either(depth + 1);
    this.require(")");
    return inner;
  }

  private comparison(): Condition {
    if (++this.comparisons > MAX_COMPARISONS)
      throw new InputError(`A filter can have ${MAX_COMPARISONS} comparisons at most. IN takes many values.`);
    const column = this.tokens.at(this.position) ?? "";
    if (!/^[a-z][\w.]*$/i.test(column)) this.fail("a column, such as metrics.fidelity");
    this.position++;
    if (this.take("IS")) {
      const exists: Condition = { column, operator: "EXISTS", values: [] };
      const isNegated = this.take("NOT");
      this.require("NULL");
      return isNegated ? exists : { not: exists };
    }
    if (this.take("NOT")) return { not: this.membership(column, "IN or LIKE") };
    if (this.take("!=", "<>")) return { not: { column, operator: "IN", values: [this.literal()] } };
    const operator = this.take("=", "<", "<=", ">", ">=");
    if (!operator) return this.membership(column, "=, !=, <, <=, >, >=, IN, LIKE or IS");
    return { column, operator: operator === "=" ? "IN" : operator, values: [this.literal()] };
  }

  private membership(column: string, expected: string): Comparison {
    if (this.take("LIKE", "ILIKE")) return { column, operator: "LIKE", values: [this.literal()] };
    if (!this.take("IN")) this.fail(expected);
    this.require("(");
    const values = this.series(",", () => this.literal());
    this.require(")");
    return { column, operator: "IN", values };
  }

  private literal(): Literal {
    const truth = this.take("TRUE", "FALSE");
    if (truth) return truth === "TRUE";
    const token = this.tokens.at(this.position) ?? "";
    const isText = /^['"]./s.test(token);
    if (!isText && !(NUMBER.test(token) && Number.isFinite(Number(token)))) this.fail("a number, or text in quotes");
    this.position++;
    return isText ? token.slice(1, -1).replaceAll(token[0].repeat(2), token[0]) : Number(token);
  }
}

/** Null for a blank text. */
export function parseCondition(text: string): Condition | null {
  if (text.length > MAX_CHARACTERS) throw new InputError(`A filter can have ${MAX_CHARACTERS} characters at most.`);
  const tokens = text.match(TOKEN);
  return tokens && new Reader(tokens).whole();
}
