import { encodeTensors } from "../../../network/onnx.ts";
import type { NamedFloats, Tensor } from "../../../network/tensor.ts";
import { decodeWeights } from "../../../network/weights-file.ts";
import { Book, type Cue, POOL_CUES, STUDENT_CUES } from "./book.ts";
import type { Weights } from "./network.ts";

/** Weights mean nothing under other features, so any change to those needs a new number here. */
const FORMAT = "compact-chess/1";

export interface PooledSimulator {
  /** A naive simulator is shown neither the student nor the guidance. */
  variant: "pooled" | "naive";
  weights: Weights;
  book: Book;
}

interface StudentAdapter {
  factors: NamedFloats;
  history: Book;
}

function encode(kind: string, floats: NamedFloats, { keys, moves }: Book): Uint8Array {
  const book = {
    "book.keys": { shape: [keys.length], data: keys },
    "book.moves": { shape: [moves.length], data: moves },
  };
  return encodeTensors({ tensors: { ...floats, ...book }, metadata: { format: FORMAT, kind } });
}

function decode(
  bytes: Uint8Array,
  stage: 1 | 2,
  cues: readonly Cue[],
): { kind: string; floats: NamedFloats; book: Book } {
  const { tensors, metadata } = decodeWeights(bytes, FORMAT, stage);
  const { "book.keys": keys, "book.moves": moves, ...floats } = tensors;
  const book = new Book(cues, (keys as Tensor<Int32Array>).data, (moves as Tensor<Uint16Array>).data);
  return { kind: metadata.kind, floats: floats as NamedFloats, book };
}

export function encodePooled({ variant, weights, book }: PooledSimulator): Uint8Array {
  return encode(variant, { ...weights.matrices, ...weights.tables }, book);
}

export function decodePooled(bytes: Uint8Array): PooledSimulator {
  const { kind, floats, book } = decode(bytes, 1, POOL_CUES);
  const { positionTable, moveTable, wordTable, ...matrices } = floats;
  return {
    variant: kind === "naive" ? kind : "pooled",
    weights: { matrices, tables: { positionTable, moveTable, wordTable } },
    book,
  };
}

export function encodeAdapter({ factors, history }: StudentAdapter): Uint8Array {
  return encode("adapter", factors, history);
}

export function decodeAdapter(bytes: Uint8Array): StudentAdapter {
  const { floats, book } = decode(bytes, 2, STUDENT_CUES);
  return { factors: floats, history: book };
}
