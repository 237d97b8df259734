/** Compact simulators and priors, which answer in the server's own process. */
import { IsNull } from "typeorm";
import { nearestRated } from "../../core/domains/chess/leela/prior.ts";
import * as chessFiles from "../../core/domains/chess/model/files.ts";
import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import * as mathFiles from "../../core/domains/math/model/files.ts";
import type { MathProblem } from "../../core/domains/math/problem.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { ChessSimulator } from "../../runtime/chess-simulator.ts";
import { LeelaNetwork } from "../../runtime/leela-network.ts";
import { type MathAdapter, MathSimulator } from "../../runtime/math-simulator.ts";
import { Adapter } from "../adapters/adapter.ts";
import { Experiment } from "../experiments/experiment.ts";
import { FileCache } from "../files/file-cache.ts";
import type { FileStore } from "../files/file-store.ts";
import { found } from "../graphql/errors.ts";
import { priorFiles } from "../priors/prior-service.ts";
import { adaptersOf, usesHistory } from "../simulators/simulator-weights.ts";
import { lenderOf } from "./lender.ts";
import { type Casting, type Respond, replyOf, Unavailable } from "./respond.ts";

const NETWORKS = { max: 12, maxSize: 256 << 20 };
const ADAPTERS = { max: 256, maxSize: 64 << 20 };
const NOT_TRAINED = "Its weights have not been trained yet, or were withdrawn when a student was erased.";

const close = (network: { close(): Promise<void> }): Promise<void> => network.close();
const chessNetworks = new FileCache<ChessSimulator>(NETWORKS, close);
const mathNetworks = new FileCache<MathSimulator>(NETWORKS, close);
const priors = new FileCache<LeelaNetwork>(NETWORKS, close);
const chessAdapters = new FileCache<chessFiles.StudentAdapter>(ADAPTERS);
const mathAdapters = new FileCache<MathAdapter>(ADAPTERS);

async function chessResponder(files: FileStore, base: FileRef, own?: FileRef): Promise<Respond<ChessProblem>> {
  const [network, adapter] = await Promise.all([
    chessNetworks.get(base, async () => ChessSimulator.open(chessFiles.decodePooled(await files.read(base)))),
    own && chessAdapters.get(own, () => files.read(own).then(chessFiles.decodeAdapter)),
  ]);
  return async (record) => {
    const mistake = record.kind === "guided" ? record : undefined;
    return replyOf((await network.answer(adapter, [{ problem: record.problem, mistake }]))[0]);
  };
}

async function mathResponder(files: FileStore, base: FileRef, own?: FileRef): Promise<Respond<MathProblem>> {
  const [network, adapter] = await Promise.all([
    mathNetworks.get(base, () => files.read(base).then(MathSimulator.open)),
    own && mathAdapters.get(own, () => files.read(own).then(mathFiles.decodeAdapter)),
  ]);
  return async (record) => {
    const choice = await network.answer(adapter, record);
    if (!choice) throw new Unavailable("The question has no options, no key and no answer in the pool to choose from.");
    return replyOf(choice);
  };
}

/** The adapters' rows are read every time, so weights that have been withdrawn are never answered with. */
export async function compactResponder(casting: Casting): Promise<Respond> {
  const { context, dataset, simulator } = casting;
  const { experimentId } = simulator;
  const trained = await context.lab.db.findBy(Adapter, [
    { experimentId, studentId: IsNull() },
    { experimentId, studentId: await lenderOf(casting) },
  ]);
  const { base, personal } = adaptersOf(simulator, trained);
  if (!base || (usesHistory(simulator) && personal.length === 0)) throw new Unavailable(NOT_TRAINED);
  const responder = dataset.domain === "chess" ? chessResponder : mathResponder;
  return responder(context.lab.files, base.weights, personal.at(0)?.weights);
}

export async function priorResponder({
  context: { lab, loaders },
  simulator,
}: Casting): Promise<Respond<ChessProblem>> {
  const { priorIds } = found(await loaders.byId(Experiment, simulator.experimentId), "experiment");
  const rated = await priorFiles(lab.db, priorIds);
  return async ({ problem }) => {
    const file = nearestRated(rated, problem.rating).network;
    const network = await priors.get(file, () => lab.files.read(file).then(LeelaNetwork.open));
    return replyOf((await network.choose([problem]))[0]);
  };
}
