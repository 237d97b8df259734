import { expect, it } from "vitest";
import { contrastSystems, type System } from "./contrasts.ts";
import { verdictOn } from "./verdict.ts";

const UNMEASURED = {
  responsiveness: null,
  answerStated: null,
  answerWithheld: null,
  noGuidance: null,
  shuffledGuidance: null,
};

function system(name: string, students: number, offset: (student: number) => number): System {
  const scores = Array.from({ length: students }, (_, student) => ({
    ...UNMEASURED,
    fidelity: 0.3 + student / 50 + offset(student),
  }));
  return { name, scores: new Map(scores.map((each, student) => [`S${student}`, each])) };
}

it("pairs by student, so that a small steady gain shows through large differences between students", () => {
  const others = [
    system("pooled", 12, () => -0.01),
    system("wrong-student", 12, (student) => (student % 2 ? 0.02 : -0.021)),
    system("naive", 12, () => 0.03),
  ];
  const contrasts = contrastSystems(
    system("studentsim", 12, () => 0),
    others,
    1,
  );
  expect(contrasts.map(({ metric }) => metric)).toEqual(["fidelity", "fidelity", "fidelity"]);
  expect(contrasts[0].adjustedPValue).toBe((3 * 2) / 2 ** 12);
  expect(verdictOn(contrasts)).toBe(
    "On fidelity, studentsim is ahead of pooled (by 0.010), and is behind naive (by 0.030), " +
      "and differs from wrong-student by no more than noise could explain.",
  );
});

it("says how many students it would take when there are too few to find anything", () => {
  const verdict = (students: number): string =>
    verdictOn(
      contrastSystems(
        system("studentsim", students, () => 0.2),
        [system("naive", students, () => 0)],
        1,
      ),
    );
  expect(verdict(5)).toMatch(/^With 5 students, no difference .* at least 6\.$/);
  expect(verdict(6)).toMatch(/is ahead of naive/);
});
