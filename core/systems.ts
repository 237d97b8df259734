/** The simulators that an experiment compares. The first is the one that the others are measured against. */
export const SYSTEMS = {
  studentsim: "The pooled network with the student's own adapter and history.",
  pooled: "The pooled network alone. It reads guidance, and knows nothing of this student's past.",
  "wrong-student": "The pooled network with another student's adapter and history.",
  naive: "A move predictor that ignores the student and the guidance.",
};
export type SystemName = keyof typeof SYSTEMS;
