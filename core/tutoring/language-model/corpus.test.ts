import { expect, it } from "vitest";
import { syntheticEpisodes } from "../../../test/support/episodes.ts";
import { GUIDANCE_MODES } from "../../domains/chess/guidance/wording.ts";
import type { ChessRecord } from "../../domains/chess/problem.ts";
import { Random } from "../../random.ts";
import type { Episode } from "../episode.ts";
import { type Candidate, Corpus, guidanceFinder, referenceGuidance } from "./corpus.ts";
import { tutorPrompt } from "./prompt.ts";

const EPISODES = syntheticEpisodes(12, 1);
const fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
const episode: Episode = {
  ...EPISODES[0],
  problem: { ...EPISODES[0].problem, fen },
  wrongMove: "f1a6",
  centipawns: { f1a6: -400, g1f3: 40, b1c3: 30, e1e2: -450 },
};
const sound: Candidate = { episode, mode: "socratic", correction: "g1f3", guidance: "Can your knight on g1 develop?" };

function drawn(candidates: Candidate[], fitExamples = 1000): ReturnType<Corpus["draw"]> {
  const corpus = new Corpus();
  for (const candidate of candidates) corpus.offer(candidate);
  return corpus.draw({ fitExamples, untaggedShare: 0.25 }, new Random(1));
}

it("drops unfit guidance, and says how much each filter took", () => {
  const talk = ["Stockfish dislikes it.", "That loses 440 centipawns.", "It goes from +0.4 to worse.", "Down 440cp."];
  const { examples, summary } = drawn([
    sound,
    { ...sound, guidance: "After 2.Nf3 you may evaluate the position afresh." },
    ...talk.map((guidance) => ({ ...sound, guidance })),
    { ...sound, guidance: "Can your knight on d5 help?" },
    { ...sound, guidance: " " },
    { ...sound, mode: "cheerful" },
    { ...sound, correction: "e1e2" },
    { ...sound, correction: "a1a8" },
  ]);
  expect(examples).toHaveLength(2);
  expect(summary).toContain(
    "Of 11 pieces of guidance, the filters dropped 1 for being empty, 1 for an unknown mode, " +
      "2 for advising no better move, 4 for engine talk, 1 for a false claim.",
  );
  expect(() => drawn([{ ...sound, guidance: talk[0] }])).toThrow(/No guidance is left.* 1 for engine talk/);
});

it("balances the modes, and leaves a quarter of each without its tag", () => {
  const all = EPISODES.flatMap((each) => referenceGuidance(each, new Random(1)));
  const scarce = all.filter(({ mode }, place) => mode !== "strategic" || place < 8 * GUIDANCE_MODES.length);
  const { examples } = drawn(scarce);
  const tagged = [...GUIDANCE_MODES, undefined].map((mode) => examples.filter(({ tag }) => tag === mode).length);
  expect(tagged).toEqual([6, 6, 6, 6, 8]);
  for (const { episode, guidance, tag } of examples) {
    expect(all).toContainEqual(expect.objectContaining({ episode, guidance, ...(tag && { mode: tag }) }));
  }
  expect(drawn(all, 10).examples).toHaveLength(10);
});

it("takes a record's guidance only for the very mistake of an episode", () => {
  const { problem, wrongMove: wrongAnswer } = episode;
  const { episode: _, ...advice } = sound;
  const record: ChessRecord = { ...advice, kind: "guided", id: "1", problem, wrongAnswer, statesAnswer: false };
  const others = [
    { ...record, wrongAnswer: "e1e2" },
    { ...record, problem: EPISODES[1].problem },
  ];
  expect([record, ...others].flatMap(guidanceFinder([episode]))).toEqual([sound]);
});

it("shows the tutor the best ten moves, in an order that depends on the episode alone", () => {
  const listed = EPISODES.map((each) => tutorPrompt(each).match(/no order: (.*)/)?.[1] ?? "");
  const scores = listed.map((list) => list.split(", ").map((move) => Number(move.split(" ")[1])));
  const falling = (values: number[]): number[] => values.toSorted((one, other) => other - one);
  expect(scores.map(falling)).toEqual(
    EPISODES.map(({ centipawns }) => falling(Object.values(centipawns)).slice(0, 10)),
  );
  expect(scores).not.toEqual(scores.map(falling));
  expect(tutorPrompt(EPISODES[0], "socratic")).toBe(
    `${tutorPrompt(EPISODES[0])}\nStyle: Socratic. Ask questions, and name no move.`,
  );
});
