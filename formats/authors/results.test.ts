import { expect, it } from "vitest";
import { fileOf } from "../../test/support/authors-files.ts";
import { type Results, readResults } from "./results.ts";

const read = (document: unknown): Promise<Results> =>
  readResults({ name: "out.json", extension: ".json", bytes: fileOf("", JSON.stringify(document)).open() });

const metric = { domain: "l2", mean: 0.6, n_students: 2, per_student: { a: 0.5, b: 0.7 }, per_mode: { rule: 0.55 } };

it("reads the results of eval", async () => {
  const results = await read({ domain: "l2", n_students: 2, responsiveness: metric });
  expect(results).toMatchObject({
    command: "eval",
    domain: "l2",
    responsiveness: { mean: 0.6, modes: { rule: 0.55 } },
  });
  expect(results.responsiveness?.students.get("b")).toEqual({ score: 0.7, records: null, modes: [] });
  expect(results.fidelity).toBeUndefined();
});

it("reads the results of baselines in both revisions", async () => {
  const head = { domain: "math", baseline: "azure", model: null };
  const per_student = { a: { accuracy: 0.75, n_samples: 4, per_mode_counts: { socratic: [3, 4] } } };
  const later = await read({ ...head, responsiveness: { mean: 0.75, n_students: 1, per_student } });
  expect(later.responsiveness?.students.get("a")?.modes).toEqual([
    { mode: "socratic", records: 4, responsiveness: 0.75 },
  ]);
  const earlier = await read({
    ...head,
    fidelity: { metric: "fidelity", domain: "math", accuracy: 0.4, n_samples: 50 },
  });
  expect(earlier).toMatchObject({ command: "baselines", fidelity: { mean: 0.4, students: new Map() } });
});

it.each([
  [{ per_student: { a: 50, b: 70 } }, "out.json: fidelity.per_student.a: a score must be from 0 to 1"],
  [{ per_mode: { rule: -0.1 } }, "fidelity.per_mode.rule: a score must be from 0 to 1"],
  [{ mean: 0.61 }, "fidelity.mean: it is 0.61, but the mean of per_student is 0.600000"],
  [{ n_students: 3 }, "fidelity.n_students: it is 3, but per_student has 2"],
  [{ domain: "math" }, "fidelity is for math, but the file is for l2"],
])("refuses results that contradict themselves (%#)", async (change, message) => {
  await expect(read({ domain: "l2", fidelity: { ...metric, ...change } })).rejects.toThrow(message);
});

it("refuses JSON that holds no results", async () => {
  await expect(read({ domain: "l2" })).rejects.toThrow("neither fidelity nor responsiveness");
  await expect(read(["p00"])).rejects.toThrow("out.json: ");
});
