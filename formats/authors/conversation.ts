/** One row of a record file: a chat of two messages, or of four with a tutor's turn. */
import { z } from "zod";
import { quote } from "../../core/input-error.ts";
import type { GuidedRecord } from "../../core/records.ts";

/** A row that is well-formed JSON but makes no record. It is skipped and counted under its `reason`. */
export class Unreadable extends Error {
  constructor(
    readonly reason: string,
    detail = reason,
  ) {
    super(detail);
  }
}

export interface Conversation {
  prompt: string;
  answer: string;
  revision?: { tutorTurn: string; correction: string; mode: string | null };
  /** The whole row, for the keys that only one domain has. */
  fields: Record<string, unknown>;
}

/** What a domain makes of a conversation: the parts of a record that are not simply its messages. */
export interface Understood<Problem> {
  problem: Problem;
  answer: string;
  revision?: Pick<GuidedRecord<Problem>, "guidance" | "correction"> & { mode?: string };
}

const messagesSchema = z.array(z.object({ role: z.string(), content: z.string() }));
const ROLES = ["user, assistant", "user, assistant, user, assistant"];
const MAX_MODE_CHARACTERS = 60;
const MODE = /^[\p{L}\p{N}_ -]+$/u;

export function conversationOf(fields: Record<string, unknown>): Conversation {
  const messages = messagesSchema.safeParse(fields.messages).data;
  if (!messages) throw new Unreadable("not a chat", "messages must be a list of {role, content}, both text");
  const roles = messages.map(({ role }) => role).join(", ");
  if (!ROLES.includes(roles)) {
    throw new Unreadable("unexpected turns", `the turns are ${quote(roles)}, not "${ROLES.join('" or "')}"`);
  }
  const [prompt, answer, tutorTurn, correction] = messages.map(({ content }) => content);
  if (prompt.trim() === "") throw new Unreadable("empty prompt");
  if (messages.length === 2) return { prompt, answer, fields };
  return { prompt, answer, revision: { tutorTurn, correction, mode: modeOf(fields) }, fields };
}

function modeOf(fields: Record<string, unknown>): string | null {
  const mode = fields.instruction_type || fields.style;
  if (!mode) return null;
  if (typeof mode === "string" && mode.length <= MAX_MODE_CHARACTERS && MODE.test(mode)) return mode;
  throw new Unreadable("unreadable mode", `${quote(JSON.stringify(mode))} is not the name of a guidance mode`);
}
