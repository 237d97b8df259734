import { withoutQuotes } from "../../../core/erasure/report.ts";
import type { RosterEntry } from "../../../core/erasure/roster.ts";
import type { ImportResult, Tombstones } from "../../../core/jobs/import.ts";
import type { Domain } from "../../../core/records.ts";
import { personHashOf } from "../../../formats/erasure/person-hash.ts";

type Report = ImportResult["report"];

/** Sees every name in an import's files. It turns the erased away, and remembers the others without their names. */
export class Doorkeeper {
  private readonly erased: Set<string>;
  private readonly hashes = new Map<string, string>();
  private readonly turnedAway = new Set<string>();

  constructor(
    private readonly domain: Domain,
    private readonly tombstones: Tombstones = { key: "", personHashes: [] },
  ) {
    this.erased = new Set(tombstones.personHashes);
  }

  get leftOut(): number {
    return this.turnedAway.size;
  }

  readonly admits = (name: string): boolean => {
    const hash = this.hashes.get(name) ?? personHashOf(this.tombstones.key, this.domain, name);
    if (this.erased.has(hash)) this.turnedAway.add(hash);
    else this.hashes.set(name, hash);
    return !this.erased.has(hash);
  };

  /** `poolAnswers` is by pool number. Without `poolNumbers`, the pool does not say whose its records are. */
  *roster(poolNumbers: Map<string, number> | undefined, poolAnswers: Map<number, number>): Generator<RosterEntry> {
    for (const [name, personHash] of this.hashes) {
      const poolNumber = poolNumbers?.get(name) ?? null;
      const answers = poolNumber === null ? 0 : (poolAnswers.get(poolNumber) ?? 0);
      yield { personHash, poolNumber, poolAnswers: poolNumbers ? answers : null };
    }
  }

  annotate(report: Report): Report {
    if (this.leftOut === 0) return report;
    const who = this.leftOut === 1 ? "1 person who was erased is" : `${this.leftOut} people who were erased are`;
    return withoutQuotes(report, `${who} in the files, and left out. The uploaded files were therefore deleted.`);
  }
}
