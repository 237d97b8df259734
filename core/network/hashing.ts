/** 32-bit hashes that are the same in every process, for features with too many values to list. */

export function combine(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + 0x7f4a7c15;
  return mixed ^ (mixed >>> 15);
}

export function hashText(text: string, end = text.length): number {
  let hash = 1;
  for (let index = 0; index < end; index++) hash = combine(hash, text.charCodeAt(index));
  return hash;
}
