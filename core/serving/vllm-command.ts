/** The values that vLLM accepts for --max-lora-rank. */
const RANKS = [1, 8, 16, 32, 64, 128, 256, 320, 512];

const quoted = (word: string): string => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export interface ServedAdapter {
  /** Of its folder, and of its model. */
  name: string;
  rank: number;
}

/** A script that serves the adapters in the folders beside it. Its own arguments go to vLLM, and override these. */
export function vllmScript(baseModel: string, adapters: ServedAdapter[]): string {
  const highest = Math.max(...adapters.map(({ rank }) => rank));
  const lines = [
    `exec vllm serve ${quoted(baseModel)}`,
    // Unless told, vLLM listens on every address with no key, and wants memory for the model's longest context.
    "--host 127.0.0.1 --max-model-len auto",
    `--enable-lora --max-lora-rank ${RANKS.find((rank) => rank >= highest) ?? highest}`,
    "--lora-modules",
    ...adapters.map(({ name }) => `  ${quoted(`${name}=./${name}`)}`),
    '"$@"',
  ];
  return `#!/bin/sh\ncd "$(dirname "$0")" || exit\n${lines.join(" \\\n  ")}\n`;
}
