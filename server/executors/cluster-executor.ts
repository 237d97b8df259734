import type { Gpu } from "./gpus.ts";
import type { SettingsOf } from "./settings.ts";

/** A cluster hands out its own GPUs, so what it can take is what the operator says. */
export abstract class ClusterExecutor<Settings extends SettingsOf<"slurm" | "ray">> {
  readonly devices = null;
  readonly slots: number;
  readonly maxGpus: number;
  readonly pollMs: number;

  constructor(
    readonly settings: Settings,
    protected readonly signal?: AbortSignal,
  ) {
    this.slots = settings.slots;
    this.maxGpus = settings.maxGpus;
    this.pollMs = settings.pollSeconds * 1000;
  }

  async gpus(): Promise<Gpu[]> {
    return [];
  }
}
