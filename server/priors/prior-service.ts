import { ArrayContains, type EntityManager, In } from "typeorm";
import { z } from "zod";
import type { Rated } from "../../core/domains/chess/leela/prior.ts";
import { InputError } from "../../core/input-error.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { LeelaNetwork, MAX_NETWORK_BYTES } from "../../runtime/leela-network.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { Experiment } from "../experiments/experiment.ts";
import { findUploads } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Prior } from "./prior.ts";

const ratingSchema = z.int().min(100).max(4000);
const priorSchema = z.object({ uploadId: z.uuid(), name: nameSchema.optional(), rating: ratingSchema.optional() });
const EXTENSIONS = /(\.(onnx|bin|gz))+$/i;

function ratingIn(fileName: string): number {
  const ratings = (fileName.match(/\d+/g) ?? []).map(Number).filter((each) => ratingSchema.safeParse(each).success);
  if (ratings.length === 1) return ratings[0];
  const message = `${fileName}: its name does not tell its rating. Give one, or name the file like maia-1500.onnx.`;
  throw new Refusal("BAD_USER_INPUT", message, "rating");
}

async function requireNetwork({ files }: Lab, name: string, file: FileRef): Promise<void> {
  try {
    if (file.bytes > MAX_NETWORK_BYTES) throw new InputError(`It is over ${MAX_NETWORK_BYTES / 2 ** 20} MiB.`);
    await (await LeelaNetwork.open(await files.read(file))).close();
  } catch (error) {
    throw error instanceof InputError ? new Refusal("BAD_USER_INPUT", `${name}: ${error.message}`, "uploadId") : error;
  }
}

/** The same file for the same rating is the same prior, so a command can be run again. */
export async function createPrior(lab: Lab, input: object): Promise<Prior> {
  const { db } = lab;
  const given = validated(priorSchema, input);
  const [{ id, sha256, bytes, name: fileName }] = await findUploads(db, [given.uploadId]);
  const file = { id, sha256, bytes };
  await requireNetwork(lab, fileName, file);
  const { rating = ratingIn(fileName), name = fileName.replace(EXTENSIONS, "") || fileName } = given;
  const known = (await db.findBy(Prior, { rating })).find((prior) => prior.file.sha256 === sha256);
  if (!known) return db.save(db.create(Prior, { name, rating, file }));
  await lab.files.sweep([id]);
  return known;
}

export async function deletePrior({ db, files }: Lab, id: string): Promise<void> {
  const { file } = found(await db.findOneBy(Prior, { id }), "prior");
  const user = await db.findOneBy(Experiment, { priorIds: ArrayContains([id]) });
  if (user) throw new Refusal("CONFLICT", `The experiment "${user.name}" uses this prior. Delete that first.`);
  await db.delete(Prior, id);
  await files.sweep([file.id]);
}

/** Lowest rating first. */
export async function priorsWith(db: EntityManager, ids: string[]): Promise<Prior[]> {
  const priors = ids.length > 0 ? await db.find(Prior, { where: { id: In(ids) }, order: { rating: "ASC" } }) : [];
  if (priors.length < new Set(ids).size) throw new Refusal("NOT_FOUND", "There is no such prior.", "priorIds");
  return priors;
}

export async function priorFiles(db: EntityManager, ids: string[]): Promise<Rated<FileRef>[]> {
  return (await priorsWith(db, ids)).map(({ rating, file }) => ({ rating, network: file }));
}
