/** Who goes next on one executor, and why the others wait. */
import type { Executor } from "./executor.ts";
import { countGpus } from "./placement.ts";

export interface Load {
  dispatches: number;
  takenDevices: string[];
  /** The most GPUs that any job in the executor's own queue asks for. */
  largestWaiting: number;
}

export type Turn = { devices: string[] } | { waitsBecause: string };

type Capacity = Pick<Executor, "slots" | "devices" | "starvesLargeRequests">;

/**
 * Asked about each ready job in order of priority, then age. Once one has to wait for GPUs, none behind it is given
 * any, so they collect until a large request fits. Jobs that need none pass it.
 */
export class Queue {
  private freeSlots: number;
  private readonly freeDevices: string[] | undefined;
  private isReserved = false;

  constructor(
    private readonly capacity: Capacity,
    private readonly load: Load,
  ) {
    this.freeSlots = capacity.slots - load.dispatches;
    this.freeDevices = capacity.devices?.filter((device) => !load.takenDevices.includes(device));
  }

  turnOf(gpus: number): Turn {
    const wouldPass = this.isReserved || (this.capacity.starvesLargeRequests && gpus < this.load.largestWaiting);
    if (gpus > 0 && wouldPass) return { waitsBecause: "A job ahead of it is waiting for GPUs." };
    if (gpus > (this.freeDevices?.length ?? Infinity)) {
      this.isReserved = true;
      return { waitsBecause: `It needs ${countGpus(gpus)}, with ${this.freeDevices?.length || "none"} free.` };
    }
    if (this.freeSlots <= 0) return { waitsBecause: "No slot is free." };
    this.freeSlots--;
    return { devices: this.freeDevices?.splice(0, gpus) ?? [] };
  }
}
