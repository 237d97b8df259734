/** An endpoint that holds a tuned model for each student, as vLLM does with LoRA adapters. */
import { InputError } from "../input-error.ts";
import { type Endpoint, studentModelOf } from "./endpoint.ts";

export interface ServedStudent {
  id: string;
  pseudonym: string;
  /** The SHA-256 of the student's adapter. Null if the lab does not hold it. */
  weights: string | null;
}

/** Every dataset has an S01. With the hash in it, a name cannot stand for other weights, on a server or in the cache. */
export const USUAL_STUDENT_MODEL = "{student}-{weights}";
const HASH_DIGITS = 8;

export function modelName(template: string, { pseudonym, weights }: ServedStudent): string {
  if (weights === null && template.includes("{weights}")) {
    throw new InputError("The endpoint's studentModel has {weights}, but the simulator was added without adapters.");
  }
  return template.replaceAll("{student}", pseudonym).replaceAll("{weights}", weights?.slice(0, HASH_DIGITS) ?? "");
}

/** By student id, the name of their model. Undefined where one model plays everybody. */
export function studentModels(endpoint: Endpoint, served?: ServedStudent[]): Map<string, string> | undefined {
  const template = studentModelOf(endpoint);
  if (template && served) return new Map(served.map((student) => [student.id, modelName(template, student)]));
  if (!template && !served) return undefined;
  const change = template ? "gained" : "lost";
  throw new InputError(`The endpoint "${endpoint.name}" has ${change} its studentModel since the simulator was added.`);
}

/** The part of lab.yaml for a server that `vllmScript` has started. */
export const vllmConfiguration = (baseModel: string): string => `endpoints:
  vllm:
    kind: compatible
    baseUrl: http://127.0.0.1:8000/v1
    model: ${JSON.stringify(baseModel)}
    studentModel: "${USUAL_STUDENT_MODEL}"
    concurrency: 32`;
