import type { TraceInput, TraceResult } from "../../../core/jobs/tracing.ts";
import { Random } from "../../../core/random.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import { type AnswerLog, withoutRepeats } from "../../../core/tracing/answer-log.ts";
import { splitFor } from "../../../core/tracing/folds.ts";
import { requireDefined } from "../../../core/tracing/scores.ts";
import { readStoredLog } from "../../../formats/answer-logs/stored-log.ts";
import type { JobContext } from "../job-context.ts";
import { scoreOn, trainTracer } from "./training.ts";

const answersIn = ({ students }: AnswerLog): number => sum(students.map(({ item }) => item.length));

export async function traceFold(
  whole: AnswerLog,
  { model, fold, settings }: Omit<TraceInput, "log">,
  context: JobContext,
): Promise<TraceResult> {
  const log = settings.protocol === "paper" ? withoutRepeats(whole) : whole;
  const split = splitFor(log.students.length, fold, settings);
  const { file, parameters, epoch } = await trainTracer(
    model,
    log,
    split,
    settings,
    new Random(settings.seed, `fold ${fold}`),
    context,
  );
  const scores = await scoreOn(file, log, split.test, () => context.progress(1, "Testing"));
  requireDefined(scores);
  context.log(
    `Trained on ${split.training.length} students, kept epoch ${epoch}, and scored ${scores.answers} answers.`,
  );
  return {
    weights: await context.write(file),
    parameters,
    epoch,
    droppedRepeats: answersIn(whole) - answersIn(log),
    scores,
  };
}

export async function trace(input: TraceInput, context: JobContext): Promise<TraceResult> {
  return traceFold(await readStoredLog(context.read(input.log)), input, context);
}
