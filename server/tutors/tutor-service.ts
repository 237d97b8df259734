import type { EntityManager } from "typeorm";
import { parseFen } from "../../core/chess/fen.ts";
import { parseUci } from "../../core/chess/notation.ts";
import { factsOf, writeGuidance } from "../../core/domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES } from "../../core/domains/chess/guidance/wording.ts";
import type { Mistake } from "../../core/domains/chess/problem.ts";
import { Random } from "../../core/random.ts";
import { Tutor } from "./tutor.ts";

export async function seedTutors(db: EntityManager): Promise<void> {
  const tutors = GUIDANCE_MODES.map((mode) => ({
    name: `template-${mode.replace("_", "-")}`,
    description:
      "Fills templates with facts that are computed from the board and the better move. No model is involved.",
    mode,
  }));
  await db.upsert(Tutor, tutors, ["name"]);
}

export function guidanceBy({ mode }: Tutor, { fen, wrongMove, betterMove }: Mistake, seed: number): string {
  const board = parseFen(fen);
  const facts = factsOf(board, parseUci(board, wrongMove), parseUci(board, betterMove));
  return writeGuidance(facts, mode, "test", new Random(seed, `${mode} ${fen}`)).guidance;
}
