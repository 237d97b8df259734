/** What a reader of the results should know about a dataset. Viewers see these, so they name no player and no file. */
import type { ImportOptions } from "../../../../../core/jobs/import.ts";
import { type Cohort, USUAL } from "./cohort.ts";
import { type EngineWork, POSITION_BUDGET } from "./engine-mistakes.ts";
import type { RecordSet } from "./record-set.ts";
import { UNDATED } from "./written-game.ts";

const SMALL_POOL_RECORDS = 10_000;

export function splitNotes(cohort: Cohort, pool: RecordSet, options: ImportOptions): string[] {
  const { students, trainRecords, testRecords } = cohort;
  const notes: string[] = [];
  const wasFitted = (size: "trainRecords" | "testRecords"): boolean => !options[size] && cohort[size] < USUAL[size];
  if (wasFitted("trainRecords") || wasFitted("testRecords")) {
    notes.push(
      `Sizes were fitted to the data: at least ${trainRecords} train and ${testRecords} test moves a student.`,
    );
  }
  const undated = students.filter(({ player }) => player.sides.some(({ game }) => game.time === UNDATED)).length;
  if (undated > 0) {
    notes.push(
      `Some games have no date, for ${undated} of ${students.length} students. They count as the oldest, in the order read.`,
    );
  }
  if (pool.singleTurn < SMALL_POOL_RECORDS) {
    notes.push(
      `The pool has only ${pool.singleTurn} moves. More games by other players would improve every simulator.`,
    );
  }
  return notes;
}

export function guidanceNotes(sets: RecordSet[], engineWork: EngineWork | undefined): string[] {
  const tests = sets.filter(({ kind }) => kind === "test");
  const without = tests.filter(({ guided }) => guided === 0).length;
  const remedy = engineWork
    ? "Import games with computer analysis to get more."
    : "Import games with computer analysis, or install Stockfish (on PATH, or named by STUDENTSIM_ENGINE) and import again.";
  const notes: string[] = [];
  if (without > 0) {
    const who = without === tests.length ? "any student" : `${without} of ${tests.length} students`;
    notes.push(
      `No mistake with a better move is known in the test games of ${who}, so only their fidelity is measured. ${remedy}`,
    );
  }
  if (engineWork?.ranOut) {
    notes.push(
      `The engine looks at no more than ${POSITION_BUDGET} positions, so guided records cover a sample of the unannotated games.`,
    );
  }
  return notes;
}
