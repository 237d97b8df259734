import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { importText, launch, readExperiment, settled, smallPgn } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { TRAINED_IMPORT, trainedData, trainedExperiment } from "../support/trained-lab.ts";

const COMPARE = "query ($ids: [ID!]!) { compareRuns(runIds: $ids) { contrasts { baseline difference { mean n } } } }";
const SCORES = "runs { name results { fidelity responsiveness shuffledGuidance } } adapters { name sha256 }";

describe("protocols and pairing", () => {
  let lab: TestLab;
  let first: string;
  let same: string;
  let other: string;
  const runsOf = async (id: string): Promise<Json[]> =>
    (await readExperiment(lab.lead, id, "runs { id name protocol }")).runs;

  const experimentOn = async (options: object): Promise<string> =>
    launch(lab.lead, await importText(lab.lead, "a.pgn", smallPgn(), options), "tiny");

  beforeAll(async () => {
    lab = await TestLab.start({ data: trainedData });
    first = (await trainedExperiment(lab.lead)).id;
    other = await experimentOn({ studentCount: 1, testRecords: 10 });
    same = await experimentOn(TRAINED_IMPORT);
    for (const id of [other, same]) expect(await settled(lab.lead, id)).toBe("SUCCEEDED");
  });
  afterAll(() => lab?.stop());

  it("gives the same weights and scores for the same file and seed", async () => {
    const [one, twin] = await Promise.all([first, same].map((id) => readExperiment(lab.lead, id, SCORES)));
    expect(twin.runs).toEqual(one.runs);
    expect(new Set(twin.adapters)).toEqual(new Set(one.adapters));
  });

  it("says what one simulator was shown and another was not", async () => {
    const { comparison } = await readExperiment(
      lab.lead,
      first,
      "comparison { contrasts { baseline onlySystemHad onlyBaselineHad } }",
    );
    expect(comparison.contrasts[1]).toEqual({
      baseline: "wrong-student",
      onlySystemHad: ["own history"],
      onlyBaselineHad: ["another's history"],
    });
  });

  it("scores raw answers again, and pairs runs only within a protocol", async () => {
    const { lead } = lab;
    const [studentsim] = await runsOf(first);
    const { rescoreRun } = await lead.query(
      `mutation { rescoreRun(id: "${studentsim.id}", protocol: "authors-v1") { id } }`,
    );
    await settled(lead, first);
    const fields = "{ systems { metrics { fidelity { mean } } } unpaired { reason } }";
    const both = `own: comparison ${fields} authors: comparison(protocol: "authors-v1") ${fields}`;
    const partly = await readExperiment(lead, first, both);
    expect(partly.authors.unpaired[0].reason).toBe(
      "studentsim and pooled differ in their protocols (authors-v1 against lab-v1).",
    );
    expect(await lead.refusal(COMPARE, { ids: [studentsim.id, rescoreRun.id] })).toMatchObject({ code: "CONFLICT" });

    await lead.query(`mutation { rescoreExperiment(id: "${first}", protocol: "authors-v1") { id } }`);
    await settled(lead, first);
    // A compact simulator writes bare moves, which both protocols read alike.
    const { own, authors } = await readExperiment(lead, first, both);
    expect(authors).toEqual(own);
    expect([own.systems.length, (await runsOf(first)).length]).toEqual([4, 8]);
  });

  it("pairs runs across datasets only if their test records are the same", async () => {
    const [[one], [twin], [stranger]] = await Promise.all([first, same, other].map(runsOf));
    const { compareRuns } = await lab.lead.query(COMPARE, { ids: [one.id, twin.id] });
    expect(compareRuns.contrasts[0]).toEqual({ baseline: "studentsim #2", difference: { mean: 0, n: 3 } });
    expect((await lab.lead.refusal(COMPARE, { ids: [one.id, stranger.id] })).message).toContain(
      "differ in their test records",
    );

    const { overview } = await lab.lead.query(
      "{ overview { experiments { id } rows { simulator runs { protocol } } } }",
    );
    expect(overview.experiments).toHaveLength(1);
    expect(overview.rows.map(({ simulator }: Json) => simulator)).toEqual([
      "studentsim",
      "pooled",
      "wrong-student",
      "naive",
    ]);
  });
});
