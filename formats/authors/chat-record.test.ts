import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DOMAINS, type Domain, type LearnerRecord } from "../../core/records.ts";
import {
  type ChatRow,
  chat,
  chessPrompt,
  essayPrompt,
  inventFolder,
  mathPrompt,
  withOptions,
} from "../../test/support/authors-files.ts";
import { recordOf } from "./chat-record.ts";
import { conversationOf, Unreadable } from "./conversation.ts";

const read = (domain: Domain, row: ChatRow): LearnerRecord<unknown> => recordOf(domain, "id", conversationOf(row));

describe("chess rows", () => {
  const fen = "4k3/8/8/8/8/8/r7/R3K3 w Q - 0 41";
  const prompt = chessPrompt(fen);

  it("gives the position, its ply and the rating, and keeps the turns word for word", () => {
    expect(
      read("chess", chat([prompt, "e1d1", "Is anything loose?", "a1a2"], { style: "socratic", elo_self: 1620 })),
    ).toEqual({
      kind: "guided",
      id: "id",
      problem: { fen, ply: 80, lastMoves: [], rating: 1620, game: 0 },
      prompt,
      wrongAnswer: "e1d1",
      mode: "socratic",
      guidance: "Is anything loose?",
      tutorTurn: "Is anything loose?",
      statesAnswer: false,
      correction: "a1a2",
    });
  });

  it.each(["Compare a1a2.", "Rxa2 wins a rook."])("sees that %s states the answer", (guidance) => {
    const row = chat([`FEN: ${fen}`, "e1d1", guidance, "a1a2"], { instruction_type: "comparative", style: "other" });
    expect(read("chess", row)).toMatchObject({ mode: "comparative", statesAnswer: true });
  });

  it.each([
    [chat([prompt, "e1e3"]), "not a legal move"],
    [chat(["Your move?", "e2e4"]), "no six-field FEN"],
    [chat([chessPrompt("8/8/8/8/8/8/8/8 w - - 0 1"), "e2e4"]), "not a position"],
    [chat([prompt, "e1d1", "Why?"]), "the turns are"],
    [chat([prompt, "e1d1", "Why?", "a1a2"], { style: 7 }), "guidance mode"],
  ])("says what is wrong with a row (%#)", (row, cause) => {
    expect(() => read("chess", row)).toThrow(cause);
  });
});

describe("essay rows", () => {
  const guided = (tutorTurn: string): ChatRow => chat([essayPrompt("My pets"), "I has cats.", tutorTurn, "have"]);

  it.each([
    ["[WRONG: 'has']", "has"],
    [`[WRONG: "it's]"]`, "it's]"],
    [String.raw`[WRONG: 'it\'s "so"\n\xa0\\']`, `it's "so"\n\u00a0\\`],
    ["[MISSING WORD HERE]", ""],
  ])("reads the mark %s as Python wrote it", (mark, wrong) => {
    expect(
      read("l2", guided(`Here there is a verb tense issue.\n\nExcerpt:\n  ...I ${mark} cats....\n\nMend it.`)),
    ).toMatchObject({
      problem: { topic: "My pets", level: "4", error: { before: "I ", wrong, after: " cats.", type: "verb tense" } },
      guidance: "Here there is a verb tense issue.",
      mode: "point",
    });
  });

  it("tells the mode of a training row from its tutor's turn", () => {
    const row = guided("Tutor note (rule):\n  Verbs agree.\n\nExcerpt:\n  ...I [WRONG: 'has'] cats...\n\nApply it.");
    expect(read("l2", row)).toMatchObject({ mode: "rule", problem: { error: { type: null } } });
  });
});

describe("math rows", () => {
  const asked = mathPrompt("Halve 18.");

  it("letters the correction by the second list", () => {
    const row = chat([withOptions(asked, ["9", "36"]), "B", withOptions("Is it more?", ["36", "8", "9"]), "C"]);
    expect(read("math", row)).toMatchObject({
      problem: {
        skills: ["Ratios", "Halving"],
        question: "Halve 18.",
        options: [
          { letter: "A", text: "9" },
          { letter: "B", text: "36" },
        ],
        revisedOptions: [{ text: "36" }, { text: "8" }, { letter: "C", text: "9" }],
      },
      wrongAnswer: "B",
      guidance: "Is it more?",
      correction: "C",
      mode: "unlabelled",
    });
  });

  it("keeps the reasoning of a free wrong answer, and drops that of the correction", () => {
    const row = chat([asked, "<think>Double.</think>36", "No.", "<think>\nHalf.\n</think>\n\n9"], {
      style: "error_remediation",
    });
    expect(read("math", row)).toMatchObject({
      problem: { options: [] },
      wrongAnswer: "<think>Double.</think>36",
      correction: "9",
      statesAnswer: true,
    });
  });

  it("gives one question one item, whoever answers it and however it is offered", () => {
    const itemOf = (prompt: string, answer: string): unknown =>
      (read("math", chat([prompt, answer])).problem as { item: string }).item;
    const item = itemOf(withOptions(asked, ["9", "36"]), "A");
    expect(itemOf(`${mathPrompt("Halve 18.", "another")}\n\nRespond with your answer only.`, "9")).toBe(item);
    expect(itemOf(mathPrompt("Halve 16."), "8")).not.toBe(item);
  });

  it("does not take a list within the question for the options", () => {
    const question = "Which is even?\nA) 3\nB) 4";
    expect(read("math", chat([mathPrompt(question), "4"])).problem).toMatchObject({ question, options: [] });
    expect(read("math", chat([withOptions(mathPrompt(question), ["4", "3"]), "A"])).problem).toMatchObject({
      question,
    });
    expect(() => read("math", chat([withOptions(asked, ["9", "36"]), "C"]))).toThrow('"C" is not one of A, B');
  });
});

it.each(DOMAINS)("makes a record or a reason of any damaged %s row", (domain) => {
  const rows = Object.values(inventFolder(domain)).flat();
  fc.assert(
    fc.property(
      fc.constantFrom(...rows),
      fc.nat(),
      fc.nat(200),
      fc.nat(20),
      fc.string(),
      (row, turn, at, cut, added) => {
        const turns = row.messages.map(({ content }, index) =>
          index === turn % row.messages.length ? content.slice(0, at) + added + content.slice(at + cut) : content,
        );
        try {
          expect(read(domain, chat(turns)).prompt).toBe(turns[0]);
        } catch (error) {
          expect(error).toBeInstanceOf(Unreadable);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
