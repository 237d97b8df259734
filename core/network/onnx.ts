/** Graphs and weights as ONNX models. */
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataType as DataType,
  type GraphProtoSchema,
  ModelProtoSchema,
  type TensorProto,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import type { Tensor } from "./tensor.ts";
import { inOrder, type Shape, type Value } from "./value.ts";

const IR_VERSION = 10n;
const OPSET = 21n;

const ARRAY_TYPES = [
  { dataType: DataType.FLOAT, array: Float32Array },
  { dataType: DataType.INT32, array: Int32Array },
  { dataType: DataType.UINT8, array: Uint8Array },
  { dataType: DataType.UINT16, array: Uint16Array },
  { dataType: DataType.INT64, array: BigInt64Array },
];

function dataTypeOf({ data }: Tensor): DataType {
  return ARRAY_TYPES.find(({ array }) => data instanceof array)?.dataType ?? DataType.UNDEFINED;
}

function tensorMessage(name: string, tensor: Tensor): MessageInitShape<typeof TensorProtoSchema> {
  const rawData = new Uint8Array(tensor.data.buffer as ArrayBuffer, tensor.data.byteOffset, tensor.data.byteLength);
  return { name, dims: tensor.shape.map(BigInt), dataType: dataTypeOf(tensor), rawData };
}

function tensorOf({ name, dims, dataType, rawData }: TensorProto): Tensor {
  const type = ARRAY_TYPES.find((candidate) => candidate.dataType === dataType);
  if (!type) throw new Error(`Tensor ${name} has the unsupported data type ${dataType}`);
  // Copied, because bytes in the middle of a file are not aligned.
  return { shape: dims.map(Number), data: new type.array(new Uint8Array(rawData).buffer) };
}

function declaration(
  name: string,
  shape: Shape,
  elemType = DataType.FLOAT,
): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = shape.map((size) => ({
    value:
      typeof size === "string"
        ? { case: "dimParam" as const, value: size }
        : { case: "dimValue" as const, value: BigInt(size) },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType, shape: { dim } } } } };
}

function attributeMessage([name, value]: [string, number | number[]]): MessageInitShape<typeof AttributeProtoSchema> {
  return Array.isArray(value)
    ? { name, type: AttributeType.INTS, ints: value.map(BigInt) }
    : { name, type: AttributeType.INT, i: BigInt(value) };
}

function encodeModel(graph: MessageInitShape<typeof GraphProtoSchema>, metadata: Record<string, string>): Uint8Array {
  const metadataProps = Object.entries(metadata).map(([key, value]) => ({ key, value }));
  const model = { irVersion: IR_VERSION, opsetImport: [{ version: OPSET }], graph, metadataProps };
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model));
}

/** The model that computes `outputs`, with whatever inputs they need. */
export function encodeGraph(outputs: Record<string, Value>, metadata: Record<string, string> = {}): Uint8Array {
  const values = inOrder(Object.values(outputs));
  const nameOf = (value: Value): string =>
    value.source.kind === "input" ? value.source.name : `value${values.indexOf(value)}`;
  const nodes = values.flatMap((value) => {
    if (value.source.kind !== "node") return [];
    const attribute = Object.entries(value.source.attributes).map(attributeMessage);
    return { opType: value.source.operator, input: value.operands.map(nameOf), output: [nameOf(value)], attribute };
  });
  const results = Object.entries(outputs);
  const namings = results.map(([name, value]) => ({ opType: "Identity", input: [nameOf(value)], output: [name] }));
  const graph = {
    name: "network",
    node: [...nodes, ...namings],
    input: values.flatMap(({ source, shape }) =>
      source.kind === "input" ? declaration(source.name, shape, source.holdsIds ? DataType.INT32 : DataType.FLOAT) : [],
    ),
    initializer: values.flatMap((value) =>
      value.source.kind === "constant" ? tensorMessage(nameOf(value), value.source.tensor) : [],
    ),
    output: results.map(([name, value]) => declaration(name, value.shape)),
  };
  return encodeModel(graph, metadata);
}

interface TensorFile {
  tensors: Record<string, Tensor>;
  metadata: Record<string, string>;
}

/** A model with no nodes, whose initializers are also its outputs. Any ONNX tool can open it. */
export function encodeTensors({ tensors, metadata }: TensorFile): Uint8Array {
  const entries = Object.entries(tensors);
  const initializer = entries.map(([name, tensor]) => tensorMessage(name, tensor));
  const output = entries.map(([name, tensor]) => declaration(name, tensor.shape, dataTypeOf(tensor)));
  return encodeModel({ name: "weights", initializer, output }, metadata);
}

export function decodeTensors(bytes: Uint8Array): TensorFile {
  const { graph, metadataProps } = fromBinary(ModelProtoSchema, bytes);
  return {
    tensors: Object.fromEntries((graph?.initializer ?? []).map((message) => [message.name, tensorOf(message)])),
    metadata: Object.fromEntries(metadataProps.map(({ key, value }) => [key, value])),
  };
}
