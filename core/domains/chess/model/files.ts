import { encodeTensors } from "../../../network/onnx.ts";
import type { NamedFloats, Tensor } from "../../../network/tensor.ts";
import { decodeWeights } from "../../../network/weights-file.ts";
import type { Rated } from "../leela/prior.ts";
import { Book, type Cue, POOL_CUES, STUDENT_CUES } from "./book.ts";
import type { Weights } from "./network.ts";

/** Weights mean nothing under other features, so any change to those needs a new number here. */
const FORMAT = "compact-chess/2";
/** A prior's file is a tensor of bytes, named with this and its rating. */
const PRIOR = "prior.";

export interface PooledSimulator {
  /** A naive simulator is shown neither the student nor the guidance. */
  variant: "pooled" | "naive";
  weights: Weights;
  book: Book;
  /** The files that it was trained with, as they were given. It cannot answer without them. */
  priors: Rated<Uint8Array>[];
}

export interface StudentAdapter {
  factors: NamedFloats;
  history: Book;
}

function encode(kind: string, tensors: Record<string, Tensor>, { keys, moves }: Book): Uint8Array {
  const book = {
    "book.keys": { shape: [keys.length], data: keys },
    "book.moves": { shape: [moves.length], data: moves },
  };
  return encodeTensors({ tensors: { ...tensors, ...book }, metadata: { format: FORMAT, kind } });
}

function decode(
  bytes: Uint8Array,
  stage: 1 | 2,
  cues: readonly Cue[],
): { kind: string; floats: NamedFloats; book: Book; priors: Rated<Uint8Array>[] } {
  const { tensors, metadata } = decodeWeights(bytes, FORMAT, stage);
  const { "book.keys": keys, "book.moves": moves, ...others } = tensors;
  const floats: NamedFloats = {};
  const priors: Rated<Uint8Array>[] = [];
  for (const [name, { shape, data }] of Object.entries(others)) {
    if (data instanceof Float32Array) floats[name] = { shape, data };
    else priors.push({ rating: Number(name.slice(PRIOR.length)), network: data as Uint8Array });
  }
  const book = new Book(cues, (keys as Tensor<Int32Array>).data, (moves as Tensor<Uint16Array>).data);
  return { kind: metadata.kind, floats, book, priors };
}

export function encodePooled({ variant, weights, book, priors }: PooledSimulator): Uint8Array {
  const files = priors.map(({ rating, network }) => [PRIOR + rating, { shape: [network.length], data: network }]);
  return encode(variant, { ...weights.matrices, ...weights.tables, ...Object.fromEntries(files) }, book);
}

export function decodePooled(bytes: Uint8Array): PooledSimulator {
  const { kind, floats, book, priors } = decode(bytes, 1, POOL_CUES);
  const { positionTable, moveTable, wordTable, ...matrices } = floats;
  return {
    variant: kind === "naive" ? kind : "pooled",
    weights: { matrices, tables: { positionTable, moveTable, wordTable } },
    book,
    priors,
  };
}

export function encodeAdapter({ factors, history }: StudentAdapter): Uint8Array {
  return encode("adapter", factors, history);
}

export function decodeAdapter(bytes: Uint8Array): StudentAdapter {
  const { floats, book } = decode(bytes, 2, STUDENT_CUES);
  return { factors: floats, history: book };
}
