/** Something that the user can put right. The message names the place and the cause, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = "InputError";
}
