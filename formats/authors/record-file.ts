/** Reads one file of chat records, and keeps them compressed: an archive's files come in any order. */
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { Reading } from "../../core/jobs/import.ts";
import type { Domain, LearnerRecord } from "../../core/records.ts";
import type { PlainFile } from "../decompress.ts";
import { CARRIED_KEY, unpackCarried } from "./carried-record.ts";
import { domainOf, recordOf } from "./chat-record.ts";
import { conversationOf, Unreadable } from "./conversation.ts";
import { type JsonRow, readObjects } from "./json-rows.ts";
import { type Slot, TEST_FOLDERS } from "./layout.ts";

export interface Entry {
  record: LearnerRecord<unknown>;
  /** Only for a record that an export carried. */
  position?: number;
}

export class RecordFile {
  readonly counts = { single: 0, guided: 0, edited: 0, synthetic: 0 };
  readonly skipped = new Map<string, Reading["skipped"][number]>();
  private readonly blocks: Buffer[] = [];
  private rows = 0;

  private constructor(
    readonly name: string,
    readonly slot: Slot,
    private readonly domain: Domain,
  ) {}

  /** Null for a file of another domain. Without `keep`, records are only counted. */
  static async read(file: PlainFile, slot: Slot, domain: Domain, keep: boolean): Promise<RecordFile | null> {
    const recordFile = new RecordFile(file.name, slot, domain);
    for await (const rows of readObjects(file)) {
      const first = recordFile.rows === 0 ? rows.map(({ fields }) => fields) : [];
      if ((domainOf(first, slot.root) ?? domain) !== domain) return null;
      const entries = rows.flatMap((row) => recordFile.take(row) ?? []);
      if (keep) recordFile.blocks.push(deflateRawSync(JSON.stringify(entries), { level: constants.Z_BEST_SPEED }));
    }
    return recordFile;
  }

  get size(): number {
    return this.counts.single + this.counts.guided;
  }

  *entries(): Generator<Entry> {
    for (const block of this.blocks) yield* JSON.parse(inflateRawSync(block).toString()) as Entry[];
  }

  private take({ place, fields }: JsonRow): Entry | null {
    const { domain, slot } = this;
    // Skipped rows keep their number, so that raw answers can still be joined by row.
    const id = `${slot.part}.${++this.rows}`;
    try {
      const conversation = conversationOf(fields);
      const kind = conversation.revision ? "guided" : "single";
      if (slot.part === TEST_FOLDERS[kind === "single" ? "guided" : "single"]) {
        throw new Unreadable("wrong kind of record", `a record of this length belongs in ${TEST_FOLDERS[kind]}`);
      }
      const carried = unpackCarried(domain, conversation);
      const entry = carried ?? { record: recordOf(domain, id, conversation) };
      this.counts[kind]++;
      if (!carried && CARRIED_KEY in fields) this.counts.edited++;
      if (fields.synthetic === true) this.counts.synthetic++;
      return entry;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const { reason, message } = error;
      const skip = this.skipped.get(reason) ?? { reason, count: 0, example: `${place}: ${message}` };
      this.skipped.set(reason, { ...skip, count: skip.count + 1 });
      return null;
    }
  }
}
