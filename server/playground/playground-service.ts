import { z } from "zod";
import { InputError, quote } from "../../core/input-error.ts";
import { Dataset } from "../datasets/dataset.ts";
import { typedProblem } from "../evaluations/problems.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";
import { baselineResponder } from "./baselines.ts";
import { compactResponder, priorResponder } from "./networks.ts";
import {
  DEFAULT_ALTERNATIVES,
  MAX_SIMULATORS,
  type Playground,
  type PlaygroundAnswer,
  type Reply,
} from "./playground.ts";
import { type Posed, pose } from "./pose.ts";
import { type Casting, type Playable, type Respond, Unavailable } from "./respond.ts";

const requestSchema = z.object({
  studentId: z.string(),
  simulatorIds: z.array(z.string()).max(MAX_SIMULATORS).optional(),
  record: z.string().optional(),
  fen: z.string().max(200).optional(),
  moves: z.string().max(50_000).optional(),
  item: z.string().optional(),
  topic: z.string().trim().max(1000).optional(),
  guidance: z.string().trim().max(4000).default(""),
  mistake: z.string().trim().min(1).max(4000).optional(),
  alternatives: z.int().min(0).default(DEFAULT_ALTERNATIVES),
});
type Request = z.infer<typeof requestSchema>;

async function responderFor(casting: Casting): Promise<Respond> {
  const { spec } = casting.simulator;
  switch (spec?.kind) {
    case "compact":
      return compactResponder(casting);
    case "prior":
      return priorResponder(casting);
    case "baseline":
      return baselineResponder(casting);
    case "prompted":
      return (await import("./endpoint-responder.ts")).endpointResponder(casting, spec);
    case "language-model":
      throw new Unavailable("A language model is too large for the server. Serve it with vLLM, and add that endpoint.");
    case "traced":
      throw new Unavailable("It is fitted within its evaluation, and no weights are kept.");
    case "submitted":
    case undefined:
      throw new Unavailable("It ran elsewhere, and only its answers or scores were brought here.");
  }
}

async function answerOf(
  casting: Casting,
  { asked, mistake }: Posed,
  { guidance, alternatives }: Request,
): Promise<PlaygroundAnswer> {
  const { simulator } = casting;
  const shortened = (reply: Reply): Reply => ({ ...reply, alternatives: reply.alternatives.slice(0, alternatives) });
  try {
    // A simulator belongs to its dataset, and so to the problem's domain.
    const respond = (await responderFor(casting)) as Respond<Playable>;
    const unaided = shortened(await respond(asked));
    if (!guidance) return { simulator, unaided };
    if (!simulator.inputs?.includes("guidance")) return { simulator, unaided, revised: unaided };
    const wrongAnswer = mistake ?? unaided.answer ?? unaided.text ?? "";
    const turn = { wrongAnswer, guidance, mode: "", statesAnswer: false, correction: wrongAnswer };
    return { simulator, unaided, revised: shortened(await respond({ ...asked, ...turn, kind: "guided" })) };
  } catch (error) {
    if (error instanceof Unavailable || error instanceof InputError) return { simulator, unavailable: error.message };
    throw error;
  }
}

async function latestSimulators({ loaders }: Context, datasetId: string): Promise<Simulator[]> {
  const experiments = await loaders.allBy(Experiment, "datasetId", datasetId);
  const each = await Promise.all(experiments.map(({ id }) => loaders.allBy(Simulator, "experimentId", id)));
  const unprompted = each.map((simulators) => simulators.filter(({ family }) => family !== "PROMPTED"));
  return unprompted.findLast(({ length }) => length > 0)?.slice(0, MAX_SIMULATORS) ?? [];
}

async function simulatorOn({ loaders }: Context, datasetId: string, id: string): Promise<Simulator> {
  const simulator = await loaders.byId(Simulator, id);
  const experiment = simulator && (await loaders.byId(Experiment, simulator.experimentId));
  if (simulator && experiment?.datasetId === datasetId) return simulator;
  throw new Refusal(
    "NOT_FOUND",
    `No experiment on the student's dataset has the simulator ${quote(id)}.`,
    "simulatorIds",
  );
}

export async function play(context: Context, input: object): Promise<Playground> {
  const { lab, loaders } = context;
  const request = validated(requestSchema, input);
  const student = found(await loaders.byId(Student, request.studentId), "student");
  const dataset = found(await loaders.byId(Dataset, student.datasetId), "dataset");
  const posed = await pose(lab.files, dataset, student, request);
  const simulators = await (request.simulatorIds
    ? Promise.all(request.simulatorIds.map((id) => simulatorOn(context, dataset.id, id)))
    : latestSimulators(context, dataset.id));
  const answers = simulators.map((simulator) => answerOf({ context, dataset, simulator, student }, posed, request));
  return {
    problem: typedProblem(dataset.domain, posed.asked.problem),
    source: posed.source,
    answers: await Promise.all(answers),
  };
}
