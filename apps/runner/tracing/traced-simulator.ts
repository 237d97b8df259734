/** A knowledge-tracing model as a simulator in math. It trains on the pool when it is opened. */
import { answererFrom, LogBuilder, markedIn } from "../../../core/domains/math/as-answer-log.ts";
import type { MathProblem, MathRecord } from "../../../core/domains/math/problem.ts";
import { mathRules } from "../../../core/domains/math/rules.ts";
import { InputError } from "../../../core/input-error.ts";
import type { TracedSpec } from "../../../core/jobs/evaluation.ts";
import { historiesIn } from "../../../core/language-models/examples.ts";
import { Random } from "../../../core/random.ts";
import { holdOutValidation } from "../../../core/tracing/folds.ts";
import { chancesOf } from "../../../core/tracing/insight.ts";
import { needsTimes, tracingSettingsSchema } from "../../../core/tracing/settings.ts";
import { openTracer } from "../../../runtime/open-tracer.ts";
import { predictWithControls } from "../evaluation/controls.ts";
import type { Simulate } from "../evaluation/simulate.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, streamJsonLines } from "../json-lines.ts";
import { trainTracer } from "./training.ts";

export async function openTraced(
  { model, pool }: TracedSpec,
  seed: number,
  context: JobContext,
): Promise<Simulate<MathProblem>> {
  const histories = [];
  for await (const history of historiesIn(mathRules, streamJsonLines<MathRecord>(context, pool)))
    histories.push(markedIn(history));
  const builder = new LogBuilder(histories);
  const { log } = builder;
  if (needsTimes(model) && !log.hasTimes)
    throw new InputError(`${model} needs times, and these answers have none. Try sakt.`);
  const split = holdOutValidation([...histories.keys()], seed);
  const { file } = await trainTracer(
    model,
    log,
    split,
    tracingSettingsSchema.parse({ seed }),
    new Random(seed, model),
    context,
  );
  const tracer = await openTracer(file);
  const answerTo = answererFrom(histories.flat());

  const simulate: Simulate<MathProblem> = async (examination) => {
    const history = builder.historyOf(markedIn(await readJsonLines(context, examination.student.train)));
    if (history.item.length === 0 || examination.records.length === 0) return [];
    return predictWithControls(examination, async (asked) => {
      const chances = await chancesOf(
        tracer,
        history,
        asked.map(({ record }) => builder.questionOf(record.problem)),
      );
      return asked.map(({ record }, index) => answerTo(record, chances[index]));
    });
  };
  return Object.assign(simulate, { close: () => tracer.close() });
}
