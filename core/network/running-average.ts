import { mapValues, type NamedFloats } from "./tensor.ts";

/** About the last 50 steps count. */
const SHARE = 0.02;

/** Weights averaged over recent steps, which takes the noise of a constant learning rate out of them. */
export class RunningAverage {
  readonly weights: NamedFloats;
  private steps = 0;

  constructor(private readonly latest: NamedFloats) {
    this.weights = mapValues(latest, ({ shape, data }) => ({ shape, data: data.slice() }));
  }

  update(): void {
    // More at first, so that the random start is soon forgotten.
    const share = Math.max(SHARE, 3 / (++this.steps + 2));
    for (const [name, { data }] of Object.entries(this.weights)) {
      const latest = this.latest[name].data;
      for (let at = 0; at < data.length; at++) data[at] += share * (latest[at] - data[at]);
    }
  }
}
