import { LRUCache } from "lru-cache";
import type { FileRef } from "../../core/jobs/protocol.ts";

/** Long enough for any answer that was begun before the eviction. */
const CLOSE_AFTER_MS = 30_000;

const caches: { clear(): void }[] = [];

/** Drops all that is held in memory, for when a student is erased. */
export function forgetCaches(): void {
  for (const cache of caches) cache.clear();
}

/** An LRU cache that `forgetCaches` empties. */
export function forgettable<Cache extends { clear(): void }>(cache: Cache): Cache {
  caches.push(cache);
  return cache;
}

/** What has been made of files, by their id. A file never changes, so an entry cannot go stale. */
export class FileCache<Value> {
  private readonly entries: LRUCache<string, Promise<Value>>;

  /** It holds up to `max` entries, made of files of up to `maxSize` bytes together. */
  constructor(
    private readonly limits: { max: number; maxSize: number },
    close?: (value: Value) => Promise<void>,
  ) {
    const dispose = (entry: Promise<Value>): void => {
      if (close) setTimeout(() => entry.then(close).catch(() => {}), CLOSE_AFTER_MS).unref();
    };
    this.entries = forgettable(new LRUCache({ ...limits, dispose }));
  }

  /** Those who ask at the same time share one load. A failure is not kept. */
  get({ id, bytes }: FileRef, load: () => Promise<Value>): Promise<Value> {
    const held = this.entries.get(id);
    if (held) return held;
    const loading = load();
    this.entries.set(id, loading, { size: Math.min(Math.max(bytes, 1), this.limits.maxSize) });
    loading.catch(() => this.entries.delete(id));
    return loading;
  }
}
