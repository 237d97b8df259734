/** Turns a student's answers into a network's inputs. */
import type { History } from "./answer-log.ts";
import type { Blueprint } from "./blueprint.ts";
import { easeOf, type Tallies } from "./ease.ts";
import { type Asked, countWidth, logit, Recollection, traitWidth } from "./recollection.ts";

/** By input, the numbers of each step, end to end. */
type Columns = Record<string, Float32Array | Int32Array>;

/** Some questions, and the stretch of answers that they attend to. */
export interface Passage {
  asked: Columns;
  past: Columns;
  askedDays: number[];
  pastDays: number[];
  /** How many of the past answers each question comes after. */
  seen: number[];
}

/** A question that is put after the first `after` answers of a history. */
export interface Probe extends Asked {
  after: number;
}

const at = ({ item, skill, days }: History, place: number): Probe => ({
  item: item[place],
  skill: skill[place],
  days: days[place],
  after: place,
});

/** Reads one history from its start to its end, so passages must be asked for in that order. */
export class PassageReader {
  private readonly recollection: Recollection;
  private recalled = 0;

  /** `inputs` are those that the network has. A training student has `tallies` of their own, which leave them out. */
  constructor(
    private readonly blueprint: Blueprint,
    private readonly inputs: ReadonlySet<string>,
    private readonly history: History,
    private readonly tallies: Tallies = blueprint.tallies,
  ) {
    this.recollection = new Recollection(tallies, blueprint.usesTimes);
  }

  /** Each window's answers but the first, which has nothing before it. A window of one answer gives none. */
  *windows(): Generator<Passage> {
    const { length } = this.history.item;
    for (let start = 0; start < length - 1; start += this.blueprint.window) yield this.window(start);
  }

  window(start: number): Passage {
    const { history } = this;
    const end = Math.min(start + this.blueprint.window, history.item.length);
    const passage = this.passage(
      start,
      Array.from({ length: end - start - 1 }, (_, step) => at(history, start + step + 1)),
    );
    passage.asked.correct = Float32Array.from(history.correct.subarray(start + 1, end));
    return passage;
  }

  /** The probes, in order of `after`, attend to the answers from `start` on. */
  passage(start: number, probes: Probe[]): Passage {
    const { history, tallies } = this;
    const { rows, usesTimes } = this.blueprint;
    const past = Array.from({ length: probes[probes.length - 1].after - start }, (_, step) =>
      at(history, start + step),
    );
    const ease = ({ item, skill }: Asked): number => easeOf(tallies, item, skill);
    const rowOf = (kind: "item" | "skill", probe: Probe): number => rows[kind][probe[kind]] ?? 0;
    const answered = (kind: "item" | "skill"): Int32Array =>
      Int32Array.from(past, (probe) => 2 * rowOf(kind, probe) + history.correct[probe.after]);
    return {
      asked: {
        ...this.wanted({
          item: () => Int32Array.from(probes, (probe) => rowOf("item", probe)),
          skill: () => Int32Array.from(probes, (probe) => rowOf("skill", probe)),
          ease: () => Float32Array.from(probes, (probe) => logit(ease(probe))),
          priorShare: () =>
            Float32Array.from(probes, ({ item }) => 0.5 / (this.blueprint.tallies.item.answers[item] || 1)),
        }),
        ...(this.inputs.has("counts") && this.recollect(probes, usesTimes)),
      },
      past: this.wanted({
        itemAnswer: () => answered("item"),
        skillAnswer: () => answered("skill"),
        position: () => Int32Array.from(past.keys()),
        outcome: () =>
          Float32Array.from(past.flatMap((probe) => [history.correct[probe.after] - ease(probe), logit(ease(probe))])),
      }),
      askedDays: probes.map(({ days }) => days),
      pastDays: past.map(({ days }) => days),
      seen: probes.map(({ after }) => after - start),
    };
  }

  private wanted(makers: Record<string, () => Columns[string]>): Columns {
    return Object.fromEntries(
      Object.entries(makers).flatMap(([name, make]) => (this.inputs.has(name) ? [[name, make()]] : [])),
    );
  }

  /** These reach back over the whole history, and not only the window. */
  private recollect(probes: Probe[], usesTimes: boolean): Columns {
    const { history, recollection } = this;
    const widths = { counts: countWidth(usesTimes), traits: this.inputs.has("traits") ? traitWidth(usesTimes) : 0 };
    const [counts, traits] = [widths.counts, widths.traits].map((width) => new Float32Array(probes.length * width));
    for (const [step, probe] of probes.entries()) {
      if (probe.after < this.recalled) throw new Error("A later answer has been read already.");
      for (; this.recalled < probe.after; this.recalled++)
        recollection.add(at(history, this.recalled), history.correct[this.recalled]);
      recollection.writeCounts(probe, counts, step * widths.counts);
      if (widths.traits > 0) recollection.writeTraits(probe, traits, step * widths.traits);
    }
    return widths.traits > 0 ? { counts, traits } : { counts };
  }
}
