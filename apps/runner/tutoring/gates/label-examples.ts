/** Makes the gates' examples, and gives each its labels and the simulator's state. */
import { InputError } from "../../../../core/input-error.ts";
import type { FrozenSimulator } from "../../../../core/jobs/tutoring.ts";
import type { Random } from "../../../../core/random.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { examplesOf, type GateExample } from "../../../../core/tutoring/gates/examples.ts";
import { judgePrompt, readVerdict } from "../../../../core/tutoring/gates/judge.ts";
import type { JobContext } from "../../job-context.ts";
import { openStudent } from "../reward/open-student.ts";

const STATES_AT_ONCE = 256;

/** Goes round the episodes again if they are too few. */
export async function writeExamples(
  episodes: Episode[],
  count: number,
  random: Random,
  context: JobContext,
): Promise<GateExample[]> {
  const examples: GateExample[] = [];
  for (let index = 0; examples.length < count; index++) {
    examples.push(...examplesOf(episodes[index % episodes.length], random));
    await context.progress(Math.min(1, examples.length / count), "Writing true and false guidance");
  }
  return examples.slice(0, count);
}

/** Adds the job's endpoint's labels to the checker's, and returns its model's name. */
export async function addJudgesLabels(examples: GateExample[], context: JobContext): Promise<string> {
  const model = await (await import("../../endpoints/model.ts")).Model.open(context);
  const replies = await model.askAll(examples.map(judgePrompt), (done) => context.progress(done, "Asking the judge"));
  const verdicts = replies.map((reply) => ("text" in reply ? readVerdict(reply.text) : null));
  const judged = verdicts.filter((verdict) => verdict !== null).length;
  if (judged === 0) throw new InputError(`The judge "${model.endpoint.name}" gave no verdict that could be read.`);
  for (const [index, verdict] of verdicts.entries()) {
    for (const kind of verdict ?? []) examples[index].falseClaims.add(kind);
  }
  context.log(`${model.endpoint.model} judged ${judged} of ${examples.length} examples. These are model-labelled.`);
  return model.endpoint.model;
}

export async function statesOf(
  examples: GateExample[],
  simulator: FrozenSimulator,
  context: JobContext,
): Promise<Float32Array[]> {
  const student = await openStudent(simulator, context);
  const states: Float32Array[] = [];
  try {
    while (states.length < examples.length) {
      const some = examples.slice(states.length, states.length + STATES_AT_ONCE);
      states.push(...(await student.respond(some, { moves: false, states: true })).states);
      await context.progress(states.length / examples.length, "Reading the simulator's state");
    }
  } finally {
    await student.close();
  }
  return states;
}
