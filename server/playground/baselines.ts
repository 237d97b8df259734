import type { EssayProblem, EssayRecord } from "../../core/domains/l2/problem.ts";
import { l2Rules } from "../../core/domains/l2/rules.ts";
import type { MathProblem } from "../../core/domains/math/problem.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { found } from "../graphql/errors.ts";
import { Student } from "../students/student.ts";
import { lenderOf } from "./lender.ts";
import { mathPoolOf } from "./math-pool.ts";
import type { Casting, Respond } from "./respond.ts";

async function mathBaseline({ context, dataset, simulator }: Casting): Promise<Respond<MathProblem>> {
  const answerTo = found((await mathPoolOf(context.lab.files, dataset)).answerers.get(simulator.name), "baseline");
  return async (record) => ({ answer: answerTo(record, []) || null, alternatives: [] });
}

async function essayBaseline(casting: Casting): Promise<Respond<EssayProblem>> {
  const { context, simulator } = casting;
  const { train } = found(await context.loaders.byId(Student, await lenderOf(casting)), "student");
  const texts = await readJsonLines<EssayRecord>(context.lab.files, train.file);
  const answerTo = l2Rules.baselines[simulator.name].prepare([]);
  return async (record) => ({ answer: answerTo(record, texts) || null, alternatives: [] });
}

/** Math's fixed rules are fitted to the pool, and those of L2 copy a student's texts. Chess has none. */
export function baselineResponder(casting: Casting): Promise<Respond> {
  return casting.dataset.domain === "l2" ? essayBaseline(casting) : mathBaseline(casting);
}
