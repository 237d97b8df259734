/** The guidance that a language model's supervised start learns from. */
import { parseFen } from "../../chess/fen.ts";
import { parseUci } from "../../chess/notation.ts";
import { factsOf, writeGuidance } from "../../domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES, type GuidanceMode } from "../../domains/chess/guidance/wording.ts";
import type { ChessRecord } from "../../domains/chess/problem.ts";
import { InputError } from "../../input-error.ts";
import type { Random } from "../../random.ts";
import { checkClaims } from "../claims/check-claims.ts";
import { type Episode, type Rollout, rankedMoves } from "../episode.ts";
import { positionOf } from "../mistakes.ts";
import type { ModelTutorRecipe } from "./recipe.ts";

export interface Candidate extends Rollout {
  mode: string;
  /** The move that it steers toward. */
  correction: string;
}

export interface TutorExample extends Rollout {
  /** The mode that its prompt asks for, if any. */
  tag: GuidanceMode | undefined;
}

/** A student at the board has no engine to consult. */
const ENGINE_TALK =
  /\b(engines?|stockfish|computer|centipawns?|eval|evaluation (of|is|drops|bar))\b|\d ?cp\b|(?<!\w)[+−-]\d+\.\d/i;

/** The first that applies is the one that counts. */
const FILTERS: Record<string, (candidate: Candidate) => boolean> = {
  "being empty": ({ guidance }) => guidance.trim() === "",
  "an unknown mode": ({ mode }) => !GUIDANCE_MODES.some((known) => known === mode),
  "advising no better move": ({ episode: { centipawns, wrongMove }, correction }) =>
    !(centipawns[correction] > centipawns[wrongMove]),
  "engine talk": ({ guidance }) => ENGINE_TALK.test(guidance),
  "a false claim": ({ episode, guidance }) => checkClaims(guidance, episode).length > 0,
};

export function referenceGuidance(episode: Episode, random: Random): Candidate[] {
  const board = parseFen(episode.problem.fen);
  const [correction] = rankedMoves(episode);
  const facts = factsOf(board, parseUci(board, episode.wrongMove), parseUci(board, correction));
  return GUIDANCE_MODES.map((mode) => {
    return { episode, mode, correction, guidance: writeGuidance(facts, mode, "train", random).guidance };
  });
}

/** Finds the guidance that records have for these very mistakes, and so for no other position. */
export function guidanceFinder(episodes: Episode[]): (record: ChessRecord) => Candidate[] {
  const keyOf = (fen: string, wrongMove: string): string => `${positionOf(fen)} ${wrongMove}`;
  const known = new Map(episodes.map((episode) => [keyOf(episode.problem.fen, episode.wrongMove), episode]));
  return (record) => {
    if (record.kind !== "guided") return [];
    const { problem, wrongAnswer, mode, guidance, correction } = record;
    const episode = known.get(keyOf(problem.fen, wrongAnswer));
    return episode ? [{ episode, mode, guidance, correction }] : [];
  };
}

/** Takes candidates one at a time, and draws as many of each mode from those that pass. */
export class Corpus {
  private readonly dropped = new Map(Object.keys(FILTERS).map((filter) => [filter, 0]));
  private readonly passed: Candidate[] = [];
  private offered = 0;

  offer(candidate: Candidate): void {
    this.offered++;
    const filter = Object.keys(FILTERS).find((name) => FILTERS[name](candidate));
    if (filter) this.dropped.set(filter, (this.dropped.get(filter) ?? 0) + 1);
    else this.passed.push(candidate);
  }

  draw(
    { fitExamples, untaggedShare }: Pick<ModelTutorRecipe, "fitExamples" | "untaggedShare">,
    random: Random,
  ): { examples: TutorExample[]; summary: string } {
    const drops = [...this.dropped].map(([filter, count]) => `${count} for ${filter}`).join(", ");
    const filtering = `Of ${this.offered} pieces of guidance, the filters dropped ${drops}.`;
    const modes = GUIDANCE_MODES.map((mode) => ({ mode, passed: this.passed.filter((each) => each.mode === mode) }));
    const present = modes.filter(({ passed }) => passed.length > 0);
    if (present.length === 0) throw new InputError(`No guidance is left to train the tutor on. ${filtering}`);

    const each = Math.min(Math.ceil(fitExamples / present.length), ...present.map(({ passed }) => passed.length));
    const untagged = Math.round(each * untaggedShare);
    const examples = present.flatMap(({ mode, passed }) =>
      random
        .shuffle(passed)
        .slice(0, each)
        .map(({ episode, guidance }, place) => ({ episode, guidance, tag: place < untagged ? undefined : mode })),
    );
    const left = modes.map(({ mode, passed }) => `${passed.length} ${mode}`).join(", ");
    return {
      examples: random.shuffle(examples).slice(0, fitExamples),
      summary: `${filtering} That leaves ${left}. Each mode that has any gives ${each}, ${untagged} of them untagged.`,
    };
  }
}
