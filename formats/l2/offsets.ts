/** For each offset in Unicode characters, as Python counts them, the index in the string. An emoji takes two. */
export function stringIndexes(text: string): number[] {
  const indexes = [0];
  for (const character of text) indexes.push(indexes[indexes.length - 1] + character.length);
  return indexes;
}
