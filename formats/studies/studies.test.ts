import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { rubricSchema, type Scale } from "../../core/studies/rubric.ts";
import type { OutsideRating, TutorResponse } from "../../core/studies/study-files.ts";
import { readRatings } from "./read-ratings.ts";
import { MAX_RESPONSES, readResponses } from "./read-responses.ts";
import { type ExportedRating, writeRatingsCsv } from "./write-ratings.ts";

const SHORT_FEN = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR b KQkq -";
const FEN = `${SHORT_FEN} 0 1`;
const RUBRIC: Scale[] = [
  { key: "accuracy", name: "Nothing misleads", question: "?", kind: "MARKING", anchors: ["No", "Yes"] },
  { key: "guidance", name: "Guidance", question: "?", kind: "POINTS", anchors: ["Poor", "Fair", "Good"] },
];

function responses(text: string, name = "a.csv"): Promise<TutorResponse[]> {
  return readResponses(name, Readable.from(Buffer.from(text)));
}

function ratings(text: string, rubric = RUBRIC): Promise<OutsideRating[]> {
  return readRatings("a.csv", Readable.from(Buffer.from(text)), rubric);
}

describe("reading responses", () => {
  it("takes aliases, a short FEN, and moves in either notation", async () => {
    const text = `Tutor,Position ID,FEN,Wrong move,Better move,Response\nBase,p1,${SHORT_FEN},3...Nd4??,g7g6,"Look.\r\nf7! "`;
    expect(await responses(text)).toEqual([
      {
        place: "a.csv, row 2",
        condition: "Base",
        positionId: "p1",
        fen: FEN,
        wrongMove: "c6d4",
        betterMove: "g7g6",
        mode: null,
        guidance: "Look.\nf7!",
      },
    ]);
  });

  it("shows the SAN instruction of the authors' rows, and never the thinking", async () => {
    const row = {
      position_id: 7,
      mode: "socratic",
      fen: FEN,
      wrong_move: "c6d4",
      thinking: "Secret",
      instruction_uci: "Why c6d4?",
      instruction_san: "Why Nd4?",
    };
    expect(await responses(JSON.stringify(row), "socratic.jsonl")).toMatchObject([
      { condition: null, positionId: "7", mode: "socratic", guidance: "Why Nd4?" },
    ]);
    await expect(responses(JSON.stringify({ ...row, instruction_san: "" }), "a.jsonl")).rejects.toThrow(
      "line 1: guidance_text is empty",
    );
  });

  it.each([
    [`A,${FEN},e4,Hm`, 'wrong_move "e4" is not one legal move for Black'],
    [`A,${FEN},Ne7,Hm`, 'wrong_move "Ne7" is not one legal move'],
    [`A,${FEN},d6,4`, 'the guidance is "4", a score'],
    [`,${FEN},d6,Hm`, "condition is empty"],
    [`A,${FEN},d6,${"x".repeat(10_001)}`, "guidance_text is longer than the limit of 10,000"],
    ["A,4k3/8/8/8/8/8/8/4K3,Kd1,Hm", "four or six fields"],
    ["A,4k3/8/8/8/8/8/4R3/4K3 w - -,Kd1,Hm", "the side that has just moved is in check"],
    ["A,4k3/8/8/8/8/8/8/K3K3 w - -,Kd1,Hm", "more than one king"],
    ["A,P3k3/8/8/8/8/8/8/4K3 w - -,Kd1,Hm", "first or last rank"],
    ["A,4k3/8/8/8/8/8/8/4K3 w K -,O-O,Hm", "needs a king on e1 and a rook on h1"],
    ["A,4k3/8/8/4P3/8/8/8/4K3 w - d6,exd6,Hm", "no pawn has just passed d6"],
  ])("refuses bad response %# with its row", async (row, cause) => {
    const reading = responses(`condition,fen,wrong_move,guidance\nA,4k3/8/8/3pP3/8/8/8/4K3 w - d6,exd6,Hm\n${row}`);
    await expect(reading).rejects.toThrow("a.csv, row 3: ");
    await expect(reading).rejects.toThrow(cause);
  });

  it("refuses the first response past the limit", async () => {
    const text = `fen,wrong_move,guidance\n${`${FEN},d6,Hm\n`.repeat(MAX_RESPONSES + 5)}`;
    await expect(responses(text)).rejects.toThrow("row 20002: over the limit of 20,000 responses");
  });
});

describe("reading ratings", () => {
  it("finds scales by key or name, and positions by name or FEN", async () => {
    const text = `Rater;Elo;Model;position;fen;wrong_move;Nothing misleads;Guidance;seconds\nAnn;2100;A;p1;;;Yes;3;12,5\nBob;NA;B;;${SHORT_FEN};Nd4;FALSE;1,0;`;
    expect(await ratings(text)).toMatchObject([
      {
        rater: "Ann",
        raterRating: 2100,
        positionId: "p1",
        fen: null,
        scores: { accuracy: 1, guidance: 3 },
        seconds: 12.5,
      },
      {
        raterRating: null,
        condition: "B",
        fen: FEN,
        wrongMove: "c6d4",
        scores: { accuracy: 0, guidance: 1 },
        seconds: null,
      },
    ]);
  });

  it.each([
    ["Ann,,A,p1,1,4", 'guidance is "4", but must be a whole number from 1 to 3'],
    ["Ann,,A,p1,1,2.5", 'guidance is "2.5"'],
    ["Ann,,A,p1,1,yes", 'guidance is "yes", which is not a number'],
    ["Ann,,A,p1,,2", "accuracy is empty"],
    ["Ann,2.000,A,p1,1,2", 'rater_rating is "2.000"'],
    ["Ann,,A,,1,2", "no position is named"],
  ])("refuses %s", async (row, cause) => {
    await expect(ratings(`rater,rater_rating,condition,position,accuracy,guidance\n${row}`)).rejects.toThrow(
      `a.csv, row 2: ${cause}`,
    );
  });
});

describe("an export", () => {
  const rated: ExportedRating = {
    rater: "=Ann",
    raterRating: 1900,
    condition: "Base",
    positionId: "p1",
    fen: FEN,
    wrongMove: "c6d4",
    mode: "socratic",
    guidance: '- Look at "f7".\n- Then, develop.',
    status: "rated",
    scores: { accuracy: 0, guidance: 2 },
    misleadingSentences: ["- Then, develop."],
    comment: "+1; fine",
    skipReason: null,
    seconds: 12.345,
    source: "measured",
    submittedAt: new Date(0),
  };
  const text = writeRatingsCsv(RUBRIC, [
    rated,
    { ...rated, condition: "Tuned", status: "skipped", scores: {}, skipReason: "Unsure" },
    { ...rated, condition: null, status: "check" },
  ]);

  it("reads back as its ratings, without skips and checks", async () => {
    const { rater, raterRating, condition, positionId, fen, wrongMove, scores, comment, seconds } = rated;
    expect(await ratings(text)).toEqual([
      { place: "a.csv, row 2", rater, raterRating, condition, positionId, fen, wrongMove, scores, comment, seconds },
    ]);
  });

  it("reads back as its responses, without checks", async () => {
    const { guidance, mode } = rated;
    expect(await responses(text)).toMatchObject([
      { condition: "Base", guidance, mode },
      { condition: "Tuned", guidance, mode },
    ]);
  });

  it("reads back where scales have the keys of aliases", async () => {
    const scores = { model: 1, response: 2, position_id: 3, elo: 1, constructor: 2 };
    const rubric = Object.keys(scores).map((key) => ({ ...RUBRIC[1], key, name: "Comment" }));
    const odd = writeRatingsCsv(rubric, [
      { ...rated, scores },
      { ...rated, status: "skipped", scores: {} },
    ]);
    expect(await ratings(odd, rubric)).toMatchObject([{ condition: "Base", scores, comment: rated.comment }]);
    expect((await responses(odd))[0]).toMatchObject({ positionId: "p1", guidance: rated.guidance });
  });

  it("has no column whose name a scale could take", () => {
    const names = writeRatingsCsv([], []).match(/\w+/g) ?? [];
    expect([...names, "tone"].filter((key) => rubricSchema.safeParse([{ ...RUBRIC[1], key }]).success)).toEqual([
      "tone",
    ]);
  });
});
