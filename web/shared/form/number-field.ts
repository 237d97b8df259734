/** A number input holds text while it is empty or half typed. */
export type NumberField = number | string;

export function numberIn(field: NumberField): number | undefined {
  return field === "" ? undefined : Number(field);
}
