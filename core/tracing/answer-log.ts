/** What knowledge tracing learns from: who answered what, when, and whether they were right. */

/** One student's answers, oldest first. Items and skills are places in the log's lists. */
export interface History {
  item: Int32Array;
  skill: Int32Array;
  correct: Uint8Array;
  /** Since the student's first answer. All zero in a log without times. */
  days: Float64Array;
}

export interface AnswerLog {
  items: string[];
  /** A question with several skills has one here, which joins them. */
  skills: string[];
  hasTimes: boolean;
  students: History[];
}

/** The answers at these places. */
export function answersAt({ item, skill, correct, days }: History, places: number[]): History {
  return {
    item: Int32Array.from(places, (place) => item[place]),
    skill: Int32Array.from(places, (place) => skill[place]),
    correct: Uint8Array.from(places, (place) => correct[place]),
    days: Float64Array.from(places, (place) => days[place]),
  };
}

/** Each student's first answer to each item and skill, which is all that the SAKT-MI paper keeps. */
export function withoutRepeats(log: AnswerLog): AnswerLog {
  const students = log.students.map((history) => {
    const met = new Set<number>();
    const isFirst = (place: number): boolean =>
      met.size < met.add(history.item[place] * log.skills.length + history.skill[place]).size;
    return answersAt(history, [...history.item.keys()].filter(isFirst));
  });
  return { ...log, students };
}
