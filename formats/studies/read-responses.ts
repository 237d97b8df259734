import type { Readable } from "node:stream";
import { toFen } from "../../core/chess/fen.ts";
import { InputError } from "../../core/input-error.ts";
import type { TutorResponse } from "../../core/studies/study-files.ts";
import { readTable } from "../tables/read-table.ts";
import type { Row } from "../tables/row.ts";
import {
  CONDITION,
  MAX_NAME_CHARACTERS,
  MAX_TEXT_CHARACTERS,
  POSITION,
  readBoard,
  readMove,
  WRONG_MOVE,
  withPlainBreaks,
} from "./cells.ts";

export const MAX_RESPONSES = 20_000;

const COLUMNS = {
  condition: CONDITION,
  position: POSITION,
  fen: { required: true },
  wrong_move: { ...WRONG_MOVE, required: true },
  better_move: {},
  mode: {},
  // "guidance" comes last because it is also the key of a scale.
  guidance_text: {
    aliases: ["instruction_san", "response", "instruction", "instruction_uci", "guidance"],
    required: true,
  },
  status: {},
};

export async function readResponses(name: string, source: Readable): Promise<TutorResponse[]> {
  const responses: TutorResponse[] = [];
  for await (const row of readTable(name, source, COLUMNS)) {
    if (row.optional("status")?.toLowerCase() === "check") continue;
    if (responses.length === MAX_RESPONSES)
      row.refuse(`over the limit of ${MAX_RESPONSES.toLocaleString("en")} responses`);
    responses.push(toResponse(row));
  }
  if (responses.length === 0) throw new InputError(`${name} holds only attention checks`);
  return responses;
}

function toResponse(row: Row<keyof typeof COLUMNS>): TutorResponse {
  const board = readBoard(row, "fen");
  const guidance = withPlainBreaks(row.required("guidance_text", MAX_TEXT_CHARACTERS));
  if (/^\d$/.test(guidance))
    row.refuse(`the guidance is "${guidance}", a score. Name the column of text guidance_text`);
  return {
    place: row.place,
    condition: row.has("condition") ? row.required("condition", MAX_NAME_CHARACTERS) : null,
    positionId: row.optional("position", MAX_NAME_CHARACTERS),
    fen: toFen(board),
    wrongMove: readMove(row, "wrong_move", board),
    betterMove: row.optional("better_move") && readMove(row, "better_move", board),
    mode: row.optional("mode", MAX_NAME_CHARACTERS),
    guidance,
  };
}
