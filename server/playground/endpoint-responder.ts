/** Language models behind an endpoint, asked as their evaluation asks them. */

import type { DomainRules } from "../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import type { Endpoint } from "../../core/endpoints/endpoint.ts";
import type { PromptedSpec } from "../../core/endpoints/prompted-spec.ts";
import { requestBody } from "../../core/endpoints/request.ts";
import { studentPrompt } from "../../core/endpoints/role-play.ts";
import { studentModels } from "../../core/endpoints/served.ts";
import { spellingsOf } from "../../core/serving/decoding.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { readReply, readTunedReply } from "../../runtime/endpoints/read-reply.ts";
import { type Completion, connect } from "../../runtime/endpoints/send.ts";
import { Adapter } from "../adapters/adapter.ts";
import { profileOf } from "../students/student-service.ts";
import type { Reply } from "./playground.ts";
import { answerIn } from "./pose.ts";
import { type Casting, type Playable, type Respond, Unavailable } from "./respond.ts";

/** A served model says how likely each option's letter was as its first token. */
function alternativesIn({ candidates }: Completion, choices: string[] = []): Reply["alternatives"] {
  const chance = (answer: string): number =>
    sum(candidates.filter(({ token }) => spellingsOf(answer).includes(token)).map(({ logprob }) => Math.exp(logprob)));
  return choices
    .map((answer) => ({ answer, probability: chance(answer) }))
    .filter(({ probability }) => probability > 0)
    .sort((one, other) => other.probability - one.probability);
}

function freeEndpoint({ context: { actor, lab } }: Casting, name: string): Endpoint {
  if (actor?.role !== "LEAD") throw new Unavailable("Only leads can send requests to a model's endpoint.");
  const endpoint = lab.configuration.endpoints.find((each) => each.name === name);
  if (!endpoint) throw new Unavailable(`The endpoint "${name}" is no longer configured.`);
  if (endpoint.prices) throw new Unavailable(`The endpoint "${name}" costs money, and only a job has a spending cap.`);
  return endpoint;
}

/** The other server may still hold weights that have been withdrawn here. */
async function requireHeld({ context, student }: Casting, { served }: PromptedSpec): Promise<void> {
  if (!served) return;
  const own = served.find(({ id }) => id === student.id);
  if (!own) throw new Unavailable("The endpoint has no model of this student.");
  const adapters = await context.loaders.allBy(Adapter, "studentId", student.id);
  if (own.weights === null || adapters.some(({ weights }) => weights.sha256 === own.weights)) return;
  throw new Unavailable("The adapter that the endpoint serves has been withdrawn.");
}

export async function endpointResponder(casting: Casting, spec: PromptedSpec): Promise<Respond<Playable>> {
  const { context, dataset, student } = casting;
  const endpoint = freeEndpoint(casting, spec.endpoint);
  await requireHeld(casting, spec);
  const ownModel = studentModels(endpoint, spec.served)?.get(student.id);
  const rules: DomainRules<unknown> = DOMAIN_RULES[dataset.domain];
  const profile = await profileOf(context.lab, rules, student);
  const connection = connect(endpoint);
  return async (record) => {
    const prompt = studentPrompt(rules, record, profile, { ownModel });
    const completion = await connection.complete(requestBody(endpoint, prompt));
    if ("fault" in completion) throw new Unavailable(`The endpoint did not answer. ${completion.message}`);
    const reply = prompt.tuned ? readTunedReply(completion, prompt.tuned.choices) : readReply(completion, false);
    if ("gap" in reply) throw new Unavailable(`The model gave no answer: ${reply.gap}.`);
    const alternatives = alternativesIn(completion, prompt.tuned?.choices);
    const mistake = record.kind === "guided" ? record.wrongAnswer : undefined;
    return { answer: answerIn(reply.text, record.problem, mistake), text: reply.text, alternatives };
  };
}
