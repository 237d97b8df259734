import type { Answers, Desk } from "./rating-api.ts";

export type Verdict = { number: number; answers: Answers } | { number: number; reason: string };

interface Slots {
  /** A rating or a skip. */
  verdict: Verdict;
  [draft: `draft ${number}`]: Answers;
}

/** What the server has yet to acknowledge, kept in the browser so that it outlives the page. */
export class Unsent {
  private readonly owner: string;

  constructor({ studyId, pseudonym }: Desk) {
    this.owner = `studentsim ${studyId} ${pseudonym}`;
  }

  get<Slot extends keyof Slots>(slot: Slot): Slots[Slot] | null {
    try {
      return JSON.parse(localStorage.getItem(`${this.owner} ${slot}`) ?? "null");
    } catch {
      return null;
    }
  }

  set<Slot extends keyof Slots>(slot: Slot, value: Slots[Slot] | null): void {
    try {
      if (value) localStorage.setItem(`${this.owner} ${slot}`, JSON.stringify(value));
      else localStorage.removeItem(`${this.owner} ${slot}`);
    } catch {
      // Where storage is blocked or full, the server's drafts still cover a reload.
    }
  }
}
