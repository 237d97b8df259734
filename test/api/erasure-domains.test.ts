import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { syntheticAnswerTable } from "../support/answer-table.ts";
import { erase, IMPORT, imported, PATIENTLY } from "../support/erasure.ts";
import { asJsonLines, syntheticEssays } from "../support/essays.ts";
import { importText } from "../support/experiments.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import { filesWith } from "../support/traces.ts";

describeOnBothDatabases("erasing in the other domains", {}, (lab, itOnce) => {
  const storedWith = (text: string): string[] => filesWith(join(lab().dataDir, "files"), [text])[text];

  it("takes a learner's essays out of the pool too", async () => {
    const { lead } = lab();
    const essays = syntheticEssays({ essays: 3, sentences: 6 });
    const name = "Émile O'Marked";
    for (const essay of essays.filter(({ student }) => student === "synthetic2")) {
      Object.assign(essay, { student: name, sentences: [...essay.sentences, "My axolotl is called Bartholomew"] });
    }
    const id = await importText(lead, "essays.jsonl", asJsonLines(essays), { name: `With ${name.toLowerCase()}` });
    await imported(lead, id);
    expect(storedWith("Bartholomew")).not.toEqual([]);
    const { holdings, freedBytes } = await erase(lead, { name, domain: "L2" });
    expect(holdings).toMatchObject([{ answers: 3, poolAnswers: 2 }]);
    expect(freedBytes).toBeGreaterThan(0);
    expect(await imported(lead, id, "name studentCount")).toMatchObject({ name: "With erased-1", studentCount: 3 });
    expect(filesWith(lab().dataDir, ["axolotl is called"])).toEqual({ "axolotl is called": [] });
  });

  itOnce(
    "finds a math student in records, in the authors' layout and in an answer log, but spares a namesake",
    async () => {
      const { lead } = lab();
      const table = syntheticAnswerTable({ students: 8, questions: 12 });
      const records = await importText(lead, "answers.csv", table, { studentNames: ["s1", "s2"] });
      const namesake = await importText(lead, "others.csv", table, { studentNames: ["s1", "s2"] });
      const log = await importText(lead, "log.csv", table, { kind: "ANSWER_LOG" });
      const input = {
        datasetId: log,
        models: ["sakt"],
        settings: { folds: 2, epochs: 1, width: 8, heads: 2, window: 20 },
      };
      const launched = await lead.query(
        "mutation ($input: LaunchTracingInput!) { launchTracing(input: $input) { id } }",
        { input },
      );
      const scored = (): Promise<number> =>
        vi.waitFor(async () => {
          const { tracing } = await lead.query(
            `{ tracing(id: "${launched.launchTracing.id}") { runs { metrics { answers } } } }`,
          );
          return tracing.runs[0].metrics.answers;
        }, PATIENTLY);
      expect(await scored()).toBe(8 * 11);

      const { holdings, outOfReach } = await erase(lead, { name: "s1", domain: "MATH", sparedDatasetIds: [namesake] });
      expect(holdings).toMatchObject([
        { pseudonyms: ["S01"], answers: 12, poolAnswers: 8 },
        { answers: 12, withdrawnJobs: ["sakt, fold 1", "sakt, fold 2"] },
      ]);
      expect(outOfReach.join()).toContain("too short");
      expect(await imported(lead, records)).toMatchObject({ studentCount: 1 });
      expect(await imported(lead, log, "answerLog { answers }")).toMatchObject({ answerLog: { answers: 7 * 12 } });
      await lead.query(`mutation { retrainWithdrawn(datasetId: "${log}") { id } }`);
      expect(await scored()).toBe(7 * 11);

      const spared = await imported(lead, namesake, "studentCount pool { singleTurn } exports { zip }");
      expect(spared.studentCount).toBe(2);
      const zip = new Uint8Array(await (await lead.fetch(spared.exports.zip)).arrayBuffer());
      const folder = (await lead.query(IMPORT, { input: { uploadIds: [await lead.upload("folder.zip", zip)] } }))
        .importDataset.id;
      await imported(lead, folder);
      const unattributed = await erase(lead, { name: "S02", domain: "MATH" });
      expect(unattributed.holdings).toMatchObject([{ poolAnswers: null }]);
      expect(unattributed.outOfReach.join()).toContain("no student ids");
      expect((await imported(lead, folder, "pool { singleTurn }")).pool.singleTurn).toBe(spared.pool.singleTurn - 8);
    },
  );
});
