import { Readable } from "node:stream";
import { LETTERS } from "../../core/domains/math/problem.ts";
import { Random } from "../../core/random.ts";
import type { SourceFile } from "../../formats/source-file.ts";

export function textFile(name: string, ...lines: string[]): SourceFile {
  const bytes = Buffer.from(lines.join("\n"));
  return { name, bytes: bytes.length, open: () => Readable.from(bytes) };
}

/**
 * A synthetic table of four-option answers, as CSV. Each student knows half of the skills, and a third of the
 * questions are too hard for anyone. Where they do not know, they mostly press a favourite letter, so a simulator that
 * knows the student can beat the key.
 */
export function syntheticAnswerTable({ students = 40, questions = 60, seed = 1 } = {}): string {
  const random = new Random(seed, "answer table");
  const skills = ["Fractions", "Angles", "Ratios", "Equations"];
  const keys = Array.from({ length: questions }, () => LETTERS[random.below(4)]);
  const rows = Array.from({ length: students }, (_, student) => {
    const known = random.shuffle([...skills]).slice(0, 2);
    const favourite = LETTERS[random.below(4)];
    return keys.map((key, question) => {
      const skill = skills[question % skills.length];
      const usual = known.includes(skill) && question % 3 > 0 ? key : favourite;
      const answer = random.next() < 0.85 ? usual : LETTERS[random.below(4)];
      return `s${student},q${question},${answer},${key},${skill}`;
    });
  });
  return ["student,question,answer,key,skill", ...rows.flat()].join("\n");
}
