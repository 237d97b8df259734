/** The two kinds of weights file: the pooled simulator with its answer book, and a student's adapter and answers. */
import { encodeTensors } from "../../../network/onnx.ts";
import type { NamedFloats, Tensor } from "../../../network/tensor.ts";
import { decodeWeights } from "../../../network/weights-file.ts";
import { AnswerBook, type History } from "./answer-book.ts";
import type { Weights } from "./network.ts";

/** Weights mean nothing under other facts, so any change to those needs a new number here. */
const FORMAT = "compact-math/1";
const COLUMNS = 4;

/** A row for each answer: its history's place, then its item, choice and letter. */
function pack(histories: History[]): Tensor {
  const rows = histories.reduce((sum, { size }) => sum + size, 0);
  const data = new Int32Array(rows * COLUMNS);
  let row = 0;
  for (const [place, history] of histories.entries()) {
    for (const { item, choice, letter } of history.values()) data.set([place, item, choice, letter], COLUMNS * row++);
  }
  return { shape: [rows, COLUMNS], data };
}

function unpack(answers: Tensor, count: number): History[] {
  const { data } = answers as Tensor<Int32Array>;
  const histories = Array.from({ length: count }, (): History => new Map());
  for (let at = 0; at < data.length; at += COLUMNS) {
    histories[data[at]].set(data[at + 1], { item: data[at + 1], choice: data[at + 2], letter: data[at + 3] });
  }
  return histories;
}

export function encodePooled({ matrices, tables }: Weights, { items, learners }: AnswerBook): Uint8Array {
  return encodeTensors({
    tensors: { ...matrices, ...tables, answers: pack([...learners.values()]) },
    metadata: {
      format: FORMAT,
      kind: "pooled",
      items: JSON.stringify(items),
      learners: JSON.stringify([...learners.keys()]),
    },
  });
}

export function decodePooled(bytes: Uint8Array): { weights: Weights; book: AnswerBook } {
  const { tensors, metadata } = decodeWeights(bytes, FORMAT, 1);
  const { answers, ...floats } = tensors;
  const { wordTable, mentionTable, ...matrices } = floats as NamedFloats;
  const names: string[] = JSON.parse(metadata.learners);
  const learners = new Map(unpack(answers, names.length).map((history, place) => [names[place], history]));
  return {
    weights: { matrices, tables: { wordTable, mentionTable } },
    book: new AnswerBook(JSON.parse(metadata.items), learners),
  };
}

export function encodeAdapter(factors: NamedFloats, history: History): Uint8Array {
  return encodeTensors({
    tensors: { ...factors, answers: pack([history]) },
    metadata: { format: FORMAT, kind: "adapter" },
  });
}

export function decodeAdapter(bytes: Uint8Array): { factors: NamedFloats; history: History } {
  const { answers, ...factors } = decodeWeights(bytes, FORMAT, 2).tensors;
  return { factors: factors as NamedFloats, history: unpack(answers, 1)[0] };
}
