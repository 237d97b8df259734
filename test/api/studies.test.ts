import { expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { importText, smallPgn } from "../support/experiments.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import {
  CONDITIONS,
  draftStudy,
  importFile,
  moveStudy,
  openStudy,
  Rater,
  ratingsCsv,
  readStudy,
  responsesCsv,
} from "../support/studies.ts";

const TABLE =
  "scales { conditions { condition estimate { mean low high n } distribution } contrasts { significant } agreement { ordinal } }";
const conditionOf = (tag: string): number => Number(tag.at(-1));

describeOnBothDatabases("a study, as its lead sees it", {}, (lab) => {
  it("goes from three annotators to results, subsets, an export and back", async () => {
    const { lead } = lab();
    const id = await openStudy(lead, 8, { attentionCheckEvery: 12 });
    const asAsked = (task: Json): number => Number(task.sentences[1].match(/\d/)[0]);
    const raters = [
      { chessRating: 2200, offset: 0, onCheck: asAsked },
      { chessRating: 2050, offset: 0, onCheck: asAsked },
      { chessRating: 1500, offset: 1, onCheck: () => 3 },
    ];
    for (const { chessRating, offset, onCheck } of raters) {
      const rater = await Rater.invite(lead, id);
      await rater.rateAll(
        (tag, task) => (tag === "check" ? onCheck(task) : [1, 1, 4][conditionOf(tag)] + offset),
        chessRating,
      );
    }
    expect(
      await readStudy(
        lead,
        id,
        "results { ratings } exportUrl progress { ratings plannedRatings fullyRatedItems } agreement { items }",
      ),
    ).toEqual({
      results: null,
      exportUrl: null,
      progress: { ratings: 72, plannedRatings: 72, fullyRatedItems: 24 },
      agreement: Array(3).fill({ items: 24 }),
    });

    await moveStudy(lead, "close", id);
    const { results, strong, attentive, exportUrl } = await readStudy(
      lead,
      id,
      `exportUrl strong: results(subset: { minChessRating: 2000 }) { ratings ${TABLE} }
       attentive: results(subset: { passedChecksOnly: true }) { ratings }
       results { provenances notes ${TABLE} raters { checksPassed checksFailed leniency { value } } disagreements { item { assignments { status } } } }`,
    );
    expect(results.scales[1].conditions[2]).toMatchObject({
      condition: CONDITIONS[2],
      estimate: { mean: expect.closeTo(13 / 3), n: 24 },
      distribution: [0, 0, 0, 16, 8],
    });
    expect(
      results.raters.map(({ checksPassed, checksFailed, leniency }: Json) => [
        checksPassed,
        checksFailed,
        leniency[1].value,
      ]),
    ).toEqual([
      [2, 0, -0.5],
      [2, 0, -0.5],
      [0, 2, 1],
    ]);
    expect(results.notes).toContain("Raters who failed an attention check are included: A03.");
    expect(results.disagreements[0].item.assignments).toHaveLength(3);
    expect([strong.ratings, strong.scales[1].agreement.ordinal, attentive.ratings]).toEqual([48, 1, 48]);

    const csv = await (await lead.fetch(exportUrl)).text();
    const copy = await draftStudy(lead, csv);
    await moveStudy(lead, "close", copy);
    await importFile(lead, "importRatings", copy, csv);
    await expect(importFile(lead, "importRatings", copy, csv)).rejects.toThrow(
      /file.csv, row \d+: A01 has rated this item already/,
    );
    const imported = (await readStudy(lead, copy, `results { provenances ratings ${TABLE} }`)).results;
    expect([results.provenances, imported.provenances, imported.ratings]).toEqual([["MEASURED"], ["IMPORTED"], 72]);
    expect(new Set(imported.scales[1].conditions.map(({ distribution }: Json) => distribution))).toEqual(
      new Set(results.scales[1].conditions.map(({ distribution }: Json) => distribution)),
    );
  });

  it("counts every rating of a study that is read in several slices", async () => {
    const { lead } = lab();
    const id = await draftStudy(lead, responsesCsv(70));
    await moveStudy(lead, "close", id);
    await importFile(lead, "importRatings", id, ratingsCsv(70, 2));
    const { results } = await readStudy(lead, id, "results { ratings scales { agreement { items } } }");
    expect([results.ratings, results.scales[0].agreement.items]).toEqual([420, 210]);
  });

  it("will not open while conditions cover different positions, or unawares with a giveaway", async () => {
    const { lead } = lab();
    const rows = responsesCsv(3).replace("Look again", "As ChatGPT I say look again").split("\n");
    const id = await draftStudy(lead, rows.slice(0, -1).join("\n"));
    await expect(moveStudy(lead, "open", id)).rejects.toThrow("has no response for position P3");
    await lead.query("mutation ($id: ID!) { dropIncompletePositions(studyId: $id) { id } }", { id });
    await expect(moveStudy(lead, "open", id)).rejects.toThrow("acceptGiveaways");

    const { giveaways } = await readStudy(lead, id, "giveaways { kind condition itemIds }");
    expect(giveaways).toMatchObject([{ kind: "MODEL_NAME", condition: CONDITIONS[0] }]);
    const edit = `mutation { editStudyItem(id: "${giveaways[0].itemIds[0]}", guidance: "Look again, and well.") { id } }`;
    await lead.query(edit);
    await moveStudy(lead, "open", id);
    expect(await lead.refusal(edit)).toMatchObject({ code: "CONFLICT" });
    expect(
      await lead.refusal(`mutation { updateStudy(id: "${id}", input: { ratersPerItem: 1 }) { id } }`),
    ).toMatchObject({ code: "CONFLICT" });
  });

  it("adds nothing from a file with a bad row", async () => {
    const { lead } = lab();
    const id = await draftStudy(lead, responsesCsv(1));
    const clashing = responsesCsv(2).replace("Item 0/2", "Other words");
    await expect(importFile(lead, "importResponses", id, clashing)).rejects.toThrow(
      /file.csv, row 4: .*another response/,
    );
    expect((await readStudy(lead, id, "progress { positions items }")).progress).toEqual({ positions: 1, items: 3 });
  });

  it("has the lab's tutors respond to a dataset's mistakes, and says what that size could detect", async () => {
    const { lead } = lab();
    const datasetId = await importText(lead, "games.pgn", smallPgn());
    await expect
      .poll(() => lead.query(`{ dataset(id: "${datasetId}") { status } }`))
      .toEqual({ dataset: { status: "SUCCEEDED" } });
    const {
      createStudy: { id },
    } = await lead.query('mutation { createStudy(input: { name: "Templates" }) { id } }');
    const [first, ...rest] = (await lead.query("{ tutors { nodes { id } } }")).tutors.nodes.map(
      (tutor: Json) => tutor.id,
    );
    const add = "mutation ($id: ID!, $input: AddTutorsInput!) { addTutors(studyId: $id, input: $input) { id } }";
    await lead.query(add, { id, input: { tutorIds: [first], datasetId, positions: 6 } });
    await lead.query(add, { id, input: { tutorIds: rest } });
    const sensitivity = "{ ratings sensitivity { detectableDifference } }";
    const study = await readStudy(
      lead,
      id,
      `obstacle conditions { itemCount } plan ${sensitivity} larger: plan(positions: 100) ${sensitivity}`,
    );
    expect(study).toMatchObject({ obstacle: null, conditions: Array(4).fill({ itemCount: 6 }), plan: { ratings: 72 } });
    expect(study.larger.sensitivity[1].detectableDifference).toBeLessThan(
      study.plan.sensitivity[1].detectableDifference,
    );
  });

  it("stays blind to its lead until that is lifted on the record, and never opens again once closed", async () => {
    const { lead } = lab();
    const id = await openStudy(lead, 2);
    await (await Rater.invite(lead, id)).rateAll(() => 3);
    await moveStudy(lead, "pause", id);
    for (const list of ["studyItems", "assignments"]) {
      expect(await lead.refusal(`{ ${list}(studyId: "${id}") { totalCount } }`)).toMatchObject({ code: "CONFLICT" });
    }
    expect((await lead.fetch(`/exports/studies/${id}/ratings.csv`)).status).toBe(409);

    await lead.query(`mutation { unblindStudy(id: "${id}", reason: "A deadline") { id } }`);
    await moveStudy(lead, "close", id);
    expect((await readStudy(lead, id, "results { notes }")).results.notes[0]).toMatch(
      /^Command line, .*early.*A deadline$/,
    );
    await expect(moveStudy(lead, "open", id)).rejects.toThrow("CONFLICT");
  });
});
