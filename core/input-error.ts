/** Something that the user can put right. The message names the place and the cause, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = "InputError";
}

const MAX_QUOTED_CHARACTERS = 100;

/** A user's text, cut to fit in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text);
}
