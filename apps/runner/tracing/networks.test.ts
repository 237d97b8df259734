import { describe, expect, it } from "vitest";
import { gradients } from "../../../core/network/gradients.ts";
import { batchInputs } from "../../../core/network/model.ts";
import { mapValues } from "../../../core/network/tensor.ts";
import { Random } from "../../../core/random.ts";
import { answersAt, type History } from "../../../core/tracing/answer-log.ts";
import { blueprintFor } from "../../../core/tracing/blueprint.ts";
import { attentionOf, chanceOf, masteryOf } from "../../../core/tracing/insight.ts";
import { encodeModel } from "../../../core/tracing/model-file.ts";
import { TRACING_MODEL_NAMES, type TracingModel, tracingSettingsSchema } from "../../../core/tracing/settings.ts";
import { Trainee } from "../../../core/tracing/trainee.ts";
import { openTracer } from "../../../runtime/open-tracer.ts";
import { Session } from "../../../runtime/session.ts";
import { forgetfulCsv } from "../../../test/support/forgetful-cohort.ts";
import { tableGradient } from "../../../test/support/gradient-check.ts";
import { describeWith } from "../../../test/support/prerequisites.ts";
import { askPython } from "../../../test/support/python.ts";
import { logOf, plainWindows } from "../../../test/support/tracing.ts";

const settings = tracingSettingsSchema.parse({ window: 12, width: 8, heads: 2, decay: 0.6 });
const log = await logOf(forgetfulCsv({ seed: 1, students: 40, answers: 30 }));
/** Of unequal lengths, so that their windows share rows and leave gaps. */
const histories = [30, 3, 13, 5, 2].map((length, student) =>
  answersAt(log.students[student], [...Array(length).keys()]),
);

/** With random weights throughout, so that no path is silent. */
async function randomModel(name: TracingModel) {
  const random = new Random(1, name);
  const blueprint = blueprintFor(name, log, [...log.students.keys()], settings);
  const trainee = new Trainee(blueprint, 0, random);
  const weights = { ...trainee.model.matrices, ...trainee.model.tables };
  for (const { data } of Object.values(weights)) data.set(data.map((value) => value + 0.2 * random.normal()));
  const tracer = await openTracer(encodeModel(blueprint, weights));
  const predict = async (...all: History[]): Promise<number[]> =>
    (await tracer.predict(all.flatMap((history) => [...tracer.reader(history).windows()]))).flatMap((each) => [
      ...each,
    ]);
  return { blueprint, trainee, weights, tracer, predict };
}

describeWith("the trainer's Python", "against PyTorch", (python) => {
  it("gives the chances, the loss and every gradient of SAKT and SAKT-MI", async () => {
    const models = await Promise.all([randomModel("sakt"), randomModel("sakt-mi")]);
    const cases = models.map(({ weights, blueprint }) => ({
      weights: mapValues(weights, ({ shape, data }) => ({ shape, data: [...data] })),
      windows: histories.flatMap((history) => plainWindows(history, settings.window, (id) => blueprint.rows.item[id])),
      heads: settings.heads,
      decay: blueprint.model === "sakt-mi" ? settings.decay : null,
    }));
    type Answer = { loss: number; chances: number[]; gradients: Record<string, number[]> };
    const answers = askPython<Answer>(
      python,
      "sys.path.append('test/support'); import sakt",
      "sakt.check(case)",
      cases,
    );
    const closeTo = (values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 5));

    for (const [index, { trainee, tracer, predict }] of models.entries()) {
      const { model } = trainee;
      expect(await predict(...histories)).toEqual(closeTo(answers[index].chances));

      const names = Object.keys(model.variables);
      const slopes = gradients(model.loss, Object.values(model.variables));
      const session = await Session.open({
        loss: model.loss,
        ...Object.fromEntries(names.map((name, place) => [`${name}'`, slopes[place]])),
      });
      const batch = trainee.batchOf(histories.flatMap((history) => [...tracer.reader(history).windows()]));
      const outputs = await session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
      expect(outputs.loss.data[0]).toBeCloseTo(answers[index].loss, 5);
      const ours = mapValues(model.variables, (_, name) => {
        if (!model.tables[name]) return [...outputs[`${name}'`].data];
        return [...tableGradient(model.tables[name], batch.bags[name].bags, outputs[`${name}'`].data)];
      });
      expect(ours).toEqual(mapValues(answers[index].gradients, closeTo));
      expect(Math.max(...(ours.mixerInner ?? ours.key).map(Math.abs))).toBeGreaterThan(1e-4);
    }
  });
});

describe.each(TRACING_MODEL_NAMES)("%s", (name) => {
  const [history] = histories;
  /** The place in the history of each prediction. */
  const places = [...history.item.keys()].filter((place) => place % settings.window > 0);

  it("lets no answer change a prediction for its own step or an earlier one", async () => {
    const { predict } = await randomModel(name);
    const before = await predict(history);
    for (const changed of history.item.keys()) {
      const after = await predict({ ...history, correct: history.correct.with(changed, 1 - history.correct[changed]) });
      const moved = places.filter((_, index) => after[index] !== before[index]);
      expect(moved.filter((place) => place <= changed)).toEqual([]);
      if (name !== "item-mean" && places.includes(changed + 1)) expect(moved).toContain(changed + 1);
    }
  });

  it("answers a question about the next item as it would have predicted it", async () => {
    const { tracer, predict } = await randomModel(name);
    // After the longest pause, as one shorter than the student's usual counts as that.
    const pauseBefore = (place: number): number => history.days[place] - history.days[place - 1];
    const [next] = places.slice(2, settings.window - 1).sort((one, other) => pauseBefore(other) - pauseBefore(one));
    const question = { item: history.item[next], skill: history.skill[next] };
    const sofar = answersAt(history, [...Array(next).keys()]);
    const ask = (delay: number): Promise<number> => chanceOf(tracer, sofar, question, delay);
    expect(await ask(pauseBefore(next))).toBeCloseTo((await predict(history))[next - 1], 5);
    expect((await ask(0)) === (await ask(60))).toBe(name === "sakt" || name === "item-mean");
  });
});

it("shows the decay of the formula, attention that adds up to one, and mastery that ends at the present", async () => {
  const { tracer } = await randomModel("sakt-mi");
  const [history] = histories;
  const { start, decay, original, reconstructed } = await attentionOf(tracer, history, 1);
  expect(decay?.[5][2]).toBeCloseTo(1 / (1 + (history.days[start + 6] - history.days[start + 2]) ** settings.decay), 5);
  for (const row of [...(original ?? []), ...(reconstructed ?? [])])
    expect(row.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
  expect(reconstructed).not.toEqual(original);

  const short = answersAt(history, [0]);
  const question = { item: short.item[0], skill: short.skill[0] };
  expect(await masteryOf(tracer, short)).toEqual([
    {
      skill: question.skill,
      answers: [1],
      days: [0],
      chances: [expect.closeTo(await chanceOf(tracer, short, question, 0), 6)],
    },
  ]);
});
