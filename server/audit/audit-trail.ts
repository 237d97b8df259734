import { RateLimiterMemory } from "rate-limiter-flexible";
import type { EntityManager } from "typeorm";
import { insertAll } from "../database/row.ts";
import { log } from "../log.ts";
import type { Actor } from "../users/authentication.ts";
import { AuditEvent } from "./audit-event.ts";

export type Act = Pick<AuditEvent, "kind" | "action" | "outcome" | "ids" | "choices"> & { userId?: string };

const GATHER_MS = 1000;

/** Writes the audit log, in the order in which things happened. */
class AuditTrail {
  private pending: Partial<AuditEvent>[] = [];
  private written = Promise.resolve();
  private timer?: NodeJS.Timeout;
  /** Keeps a stranger from filling the disk. */
  private readonly strangers = new RateLimiterMemory({ points: 200, duration: 15 * 60 });

  constructor(private readonly db: EntityManager) {}

  /** Resolves once the event is stored. Ratings are the exception: they wait for nothing, and share a write. */
  async record(act: Act, actor: Actor | null, address = ""): Promise<void> {
    if (!actor && !(await this.strangers.consume(address).catch(() => null))) return;
    const who = actor && { actor: actor.name, role: actor.role, userId: actor.userId, tokenId: actor.tokenId };
    this.pending.push({ ...act, ...who, ids: [...new Set(act.ids)], createdAt: new Date() });
    if (act.kind !== "RATING") return this.flush();
    this.timer ??= setTimeout(() => this.flush(), GATHER_MS).unref();
  }

  /** Never fails, as what it records has happened already. Events that could not be stored go to the server's log. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.written = this.written.then(async () => {
      const events = this.pending.splice(0);
      await insertAll(this.db, AuditEvent, events).catch((error) =>
        log.error({ error, events }, "The audit log could not store these events."),
      );
    });
    return this.written;
  }
}

const trails = new WeakMap<EntityManager, AuditTrail>();

export function auditTrail({ db }: { db: EntityManager }): AuditTrail {
  const trail = trails.get(db) ?? new AuditTrail(db);
  trails.set(db, trail);
  return trail;
}
