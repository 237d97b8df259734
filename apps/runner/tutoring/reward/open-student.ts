import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import { openCompactStudent } from "./compact-student.ts";
import type { FrozenStudent, ReadingContext } from "./frozen-student.ts";

export async function openStudent(simulator: FrozenSimulator, context: ReadingContext): Promise<FrozenStudent> {
  if (simulator.kind === "compact") return openCompactStudent(simulator, context);
  return (await import("./model-student.ts")).openModelStudent(simulator, context);
}
