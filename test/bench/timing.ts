export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function millisecondsOfEach(times: number, work: (index: number) => Promise<unknown>): Promise<number[]> {
  const durations = [];
  for (let index = 0; index < times; index++) durations.push(await millisecondsOf(() => work(index)));
  return durations;
}

export const rounded = (value: number): number => Number(value.toPrecision(3));

/** By nearest rank, so that of fewer than 20 durations the 95th is the longest. */
export const percentile = (durations: number[], percent: number): number =>
  rounded(durations.toSorted((one, other) => one - other)[Math.ceil((durations.length * percent) / 100) - 1]);
