/** Passages side by side in rows, so that a batch of short and long ones holds next to no padding. */
import type { Tensor } from "../network/tensor.ts";
import type { Passage } from "./passage.ts";
import type { Side } from "./weights.ts";

/** Where a row is padded. ONNX reads it as a table's last row, and nothing attends to it. */
export const NO_ID = -1;

export interface Packed {
  inputs: Record<string, Tensor<Float32Array | Int32Array>>;
  /** For each passage, where its first question stands among all the rows' questions. */
  starts: number[];
}

type Sizes = Record<Side, number>;

const sizesOf = ({ askedDays, pastDays }: Passage): Sizes => ({ asked: askedDays.length, past: pastDays.length });

/** First fit, longest first. */
function seat(passages: Passage[], room: Sizes): { rows: number; seats: (Sizes & { row: number })[] } {
  const taken: Sizes[] = [];
  const seats = Array(passages.length);
  const longestFirst = [...passages.keys()].sort(
    (one, other) => passages[other].seen.length - passages[one].seen.length,
  );
  for (const index of longestFirst) {
    const { asked, past } = sizesOf(passages[index]);
    let row = taken.findIndex((used) => used.asked + asked <= room.asked && used.past + past <= room.past);
    if (row < 0) row = taken.push({ asked: 0, past: 0 }) - 1;
    seats[index] = { ...taken[row], row };
    taken[row] = { asked: taken[row].asked + asked, past: taken[row].past + past };
  }
  return { rows: taken.length, seats };
}

/** `wanted` holds the names of the network's inputs. */
export function pack(passages: Passage[], wanted: ReadonlySet<string>): Packed {
  const longest = (side: Side): number => Math.max(...passages.map((passage) => sizesOf(passage)[side]));
  const room = { asked: longest("asked"), past: longest("past") };
  const { rows, seats } = seat(passages, room);
  const inputs: Packed["inputs"] = {};

  for (const side of ["asked", "past"] as const) {
    for (const [name, first] of Object.entries(passages[0][side])) {
      const width = first.length / sizesOf(passages[0])[side];
      const size = rows * room[side] * width;
      const holdsIds = first instanceof Int32Array;
      const data = holdsIds ? new Int32Array(size).fill(NO_ID) : new Float32Array(size);
      for (const [index, { row, [side]: place }] of seats.entries())
        data.set(passages[index][side][name], (row * room[side] + place) * width);
      inputs[name] = { shape: holdsIds ? [rows, room[side]] : [rows, room[side], width], data };
    }
  }

  const starts = seats.map(({ row, asked }) => row * room.asked + asked);
  const weight = new Float32Array(rows * room.asked);
  const questions = passages.reduce((total, { seen }) => total + seen.length, 0);
  for (const [index, { seen }] of passages.entries())
    weight.fill(1 / questions, starts[index], starts[index] + seen.length);
  inputs.weight = { shape: [rows, room.asked, 1], data: weight };
  if (!wanted.has("hidden")) return { inputs, starts };

  const shape = [rows, 1, room.asked, room.past];
  const hidden = new Float32Array(rows * room.asked * room.past).fill(1);
  const elapsed = wanted.has("elapsedDays") ? new Float32Array(hidden.length) : null;
  for (const [index, { seen, askedDays, pastDays }] of passages.entries()) {
    for (const [step, count] of seen.entries()) {
      const first = (starts[index] + step) * room.past + seats[index].past;
      hidden.fill(0, first, first + count);
      if (elapsed)
        for (let earlier = 0; earlier < count; earlier++)
          elapsed[first + earlier] = askedDays[step] - pastDays[earlier];
    }
  }
  return {
    inputs: { ...inputs, hidden: { shape, data: hidden }, ...(elapsed && { elapsedDays: { shape, data: elapsed } }) },
    starts,
  };
}
