/** A trained model as one ONNX file, with its blueprint in the metadata. */
import { InputError } from "../input-error.ts";
import { sigmoid } from "../network/activations.ts";
import { decodeTensors, encodeGraph } from "../network/onnx.ts";
import type { NamedFloats } from "../network/tensor.ts";
import { inOrder, type Value } from "../network/value.ts";
import type { Blueprint } from "./blueprint.ts";
import { NETWORKS } from "./networks.ts";
import { frozenWeights } from "./weights.ts";

const FORMAT = "studentsim-lab/tracing-1";

export function inputsOf(value: Value): Set<string> {
  return new Set(inOrder([value]).flatMap(({ source }) => (source.kind === "input" ? source.name : [])));
}

export function encodeModel(blueprint: Blueprint, trained: NamedFloats): Uint8Array {
  const { logits, maps } = NETWORKS[blueprint.model](frozenWeights(trained), blueprint);
  return encodeGraph({ chance: sigmoid(logits), ...maps }, { format: FORMAT, blueprint: JSON.stringify(blueprint) });
}

export function blueprintIn(file: Uint8Array): Blueprint {
  const { format, blueprint } = decodeTensors(file).metadata;
  if (format !== FORMAT) throw new InputError(`This model is in format ${format}, and this version reads ${FORMAT}.`);
  return JSON.parse(blueprint);
}
