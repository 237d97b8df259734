import { NO_ANSWERS } from "./answers.ts";
import {
  type Answers,
  ask,
  type Desk,
  MY_DESKS,
  MY_TASK,
  NEXT,
  Refusal,
  SAVE_DRAFT,
  type Seat,
  SKIP,
  START,
  SUBMIT,
  type Task,
} from "./rating-api.ts";
import { Unsent, type Verdict } from "./unsent.ts";

interface SessionState {
  desk: Desk | null;
  task: Task | null;
  /** What is entered for the task. */
  answers: Answers;
  /** A request is under way. Nothing else is taken meanwhile, so no unseen item can be answered. */
  busy: boolean;
  offline: boolean;
  /** The link or the account has no place in the study. */
  denied: boolean;
  /** The server's last refusal. */
  notice: string | null;
}

const RETRY_MS = 1500;
const DRAFT_PAUSE_MS = 800;

/** One annotator's work, apart from its drawing. Every request is safe to repeat, and is repeated until it is answered. */
export class RatingSession {
  private state: SessionState = {
    desk: null,
    task: null,
    answers: NO_ANSWERS,
    busy: false,
    offline: false,
    denied: false,
    notice: null,
  };
  private listener: (() => void) | undefined;
  private unsent: Unsent | undefined;
  private draftTimer: ReturnType<typeof setTimeout> | undefined;
  private savingDraft = Promise.resolve();

  constructor(private readonly seat: Seat) {}

  getState = (): SessionState => this.state;

  subscribe = (listener: () => void): (() => void) => {
    this.listener = listener;
    return () => {
      this.listener = undefined;
    };
  };

  /** Goes to where the annotator has got to, first sending what an earlier page could not. */
  resume = (): Promise<void> =>
    this.act(async () => {
      const [desk] = (await ask(this.seat, MY_DESKS, {})).myStudies;
      if (!desk) return this.update({ denied: true });
      this.unsent = new Unsent(desk);
      const verdict = this.unsent.get("verdict");
      if (verdict) await this.deliver(verdict);
      else this.show(desk.hasStarted ? (await ask(this.seat, NEXT, {})).step : { desk, task: null });
    });

  start = (chessRating: number | undefined): Promise<void> =>
    this.act(async () => this.show((await ask(this.seat, START, { chessRating })).step));

  visit = (number: number): Promise<void> =>
    this.act(async () => this.show({ task: (await ask(this.seat, MY_TASK, { number })).myTask }));

  async conclude(verdict: Verdict): Promise<void> {
    if (this.state.busy) return;
    clearTimeout(this.draftTimer);
    this.unsent?.set("verdict", verdict);
    await this.act(() => this.deliver(verdict));
  }

  enter = (change: (answers: Answers) => Answers): void => {
    const { task, busy } = this.state;
    if (!task || busy) return;
    const answers = change(this.state.answers);
    this.update({ answers });
    this.unsent?.set(`draft ${task.number}`, answers);
    this.saveSoon(task.number, DRAFT_PAUSE_MS);
  };

  private update(changes: Partial<SessionState>): void {
    this.state = { ...this.state, ...changes };
    this.listener?.();
  }

  private show(step: { desk?: Desk; task: Task | null }): void {
    const { task } = step;
    const draft = task && this.unsent?.get(`draft ${task.number}`);
    this.update({ ...step, answers: draft ?? task?.draft ?? task?.answers ?? NO_ANSWERS });
    if (draft) this.saveSoon(task.number, DRAFT_PAUSE_MS);
  }

  private async act(work: () => Promise<void>): Promise<void> {
    if (this.state.busy) return;
    this.update({ busy: true, notice: null });
    do {
      try {
        await work();
        break;
      } catch (error) {
        if (error instanceof Refusal) {
          this.noteRefusal(error);
          break;
        }
        this.update({ offline: true });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    } while (this.listener);
    this.update({ busy: false, offline: false });
  }

  private noteRefusal({ code, message }: Refusal): void {
    const isAboutAccess = code !== "CONFLICT" && code !== "BAD_USER_INPUT";
    this.update(isAboutAccess ? { denied: true } : { notice: message });
  }

  /** A verdict outlasts a loss of access, so that a renewed link still sends it. */
  private async deliver(verdict: Verdict): Promise<void> {
    // A draft that arrived after the rating would read as a correction in progress.
    await this.savingDraft;
    try {
      const { step } = await ("answers" in verdict ? ask(this.seat, SUBMIT, verdict) : ask(this.seat, SKIP, verdict));
      this.unsent?.set("verdict", null);
      this.unsent?.set(`draft ${verdict.number}`, null);
      this.show(step);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.noteRefusal(error);
      if (this.state.denied) return;
      this.unsent?.set("verdict", null);
      this.show((await ask(this.seat, NEXT, {})).step);
    }
  }

  private saveSoon(number: number, delay: number): void {
    clearTimeout(this.draftTimer);
    this.draftTimer = setTimeout(() => {
      this.savingDraft = this.savingDraft.then(() => this.saveDraft(number));
    }, delay);
  }

  /** Once the server has a draft the browser's copy goes, so that it cannot hide later work on another device. */
  private async saveDraft(number: number): Promise<void> {
    const { task, answers, busy } = this.state;
    if (task?.number !== number || busy || !this.listener) return;
    try {
      await ask(this.seat, SAVE_DRAFT, { number, answers });
      if (answers === this.state.answers) this.unsent?.set(`draft ${number}`, null);
      this.update({ offline: false });
    } catch (error) {
      if (error instanceof Refusal) return this.noteRefusal(error);
      this.update({ offline: true });
      this.saveSoon(number, RETRY_MS);
    }
  }
}
