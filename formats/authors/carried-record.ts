/**
 * An exported row carries our own record beside its messages, so that nothing is lost on the way back. It travels as
 * one string, because the tools that read these files infer a column type from nested values and fail where rows differ.
 */
import { createHash } from "node:crypto";
import { DOMAINS, type Domain, type LearnerRecord } from "../../core/records.ts";
import type { Conversation } from "./conversation.ts";

export const CARRIED_KEY = "studentsim_lab";
const DIGEST_CHARACTERS = 16;

export interface Carried {
  /** Within its split, which the layout divides between two files. */
  position: number;
  record: LearnerRecord<unknown>;
}

type Turns = Pick<Conversation, "prompt" | "answer" | "revision">;

function digest(domain: string, text: string, { prompt, answer, revision }: Turns): string {
  const parts = [domain, text, prompt, answer, revision?.tutorTurn, revision?.correction, revision?.mode];
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, DIGEST_CHARACTERS);
}

/** "<domain> <digest> <JSON>". Turns that the messages hold word for word are left empty in the JSON. */
export function packCarried(domain: Domain, carried: Carried, turns: Turns): string {
  const text = JSON.stringify({ ...carried, record: withTurns(carried.record, "", "") });
  return `${domain} ${digest(domain, text, turns)} ${text}`;
}

/** Null where there is none, or where the row has been edited since it was written. */
export function unpackCarried(domain: Domain, conversation: Conversation): Carried | null {
  const packed = conversation.fields[CARRIED_KEY];
  if (typeof packed !== "string") return null;
  const text = packed.slice(domain.length + DIGEST_CHARACTERS + 2);
  if (!packed.startsWith(`${domain} ${digest(domain, text, conversation)} `)) return null;
  const { position, record }: Carried = JSON.parse(text);
  return { position, record: withTurns(record, conversation.prompt, conversation.revision?.tutorTurn ?? "") };
}

export function carriedDomain(fields: Record<string, unknown>): Domain | undefined {
  return DOMAINS.find((domain) => String(fields[CARRIED_KEY]).startsWith(`${domain} `));
}

/** Keeps the order of the keys, on which the content hash depends. */
function withTurns(record: LearnerRecord<unknown>, prompt: string, tutorTurn: string): LearnerRecord<unknown> {
  return { ...record, ...("prompt" in record && { prompt }), ...("tutorTurn" in record && { tutorTurn }) };
}
