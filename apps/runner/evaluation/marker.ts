import type { DomainRules } from "../../../core/domains/domain.ts";
import type { ProtocolName } from "../../../core/protocols.ts";
import type { LearnerRecord, Prediction, ScoredPrediction } from "../../../core/records.ts";
import type { Marked } from "../../../core/scoring.ts";
import type { Checker } from "../checker/checker.ts";

type AnyRecord = LearnerRecord<unknown>;

/** Gives every raw answer its worth under one protocol, whichever simulator it came from. */
export async function markAnswers(
  rules: DomainRules<unknown>,
  protocol: ProtocolName,
  checker: Checker | undefined,
  records: AnyRecord[],
  predictions: Prediction[],
): Promise<{ marked: Marked[]; scored: ScoredPrediction[] }> {
  const byRecord = new Map(predictions.map((prediction) => [prediction.recordId, prediction]));
  const textsOf = (record: AnyRecord, answer?: string): string[] =>
    answer === undefined ? [] : (rules.textsToCheck?.(record, answer, protocol) ?? []);
  const texts = checker
    ? [...new Set(records.flatMap((record) => textsOf(record, byRecord.get(record.id)?.answer)))]
    : [];
  const findings = new Map((await checker?.check(texts))?.map((issues, index) => [texts[index], issues]));

  const scored: ScoredPrediction[] = [];
  const marked = records.map((record): Marked => {
    const prediction = byRecord.get(record.id);
    if (!prediction) return { record };
    const { recordId, answer, withoutGuidance, withShuffledGuidance, likelihood } = prediction;
    const checked = textsOf(record, answer).map((text) => ({ text, issues: findings.get(text) ?? [] }));
    const score = rules.score(
      record,
      answer,
      protocol,
      checked.map(({ issues }) => issues),
    );
    const control = (raw?: string): number | undefined =>
      raw === undefined ? raw : rules.score(record, raw, protocol, []);
    const [scoreWithoutGuidance, scoreWithShuffledGuidance] = [control(withoutGuidance), control(withShuffledGuidance)];
    scored.push({
      recordId,
      answer,
      withoutGuidance,
      withShuffledGuidance,
      likelihood,
      score,
      scoreWithoutGuidance,
      scoreWithShuffledGuidance,
      checked: checked.length > 0 ? checked : undefined,
    });
    return {
      record,
      answer: score,
      likelihood,
      parts: record.kind === "single" ? rules.partsOf?.(record) : undefined,
      withoutGuidance: scoreWithoutGuidance,
      withShuffledGuidance: scoreWithShuffledGuidance,
    };
  });
  return { marked, scored };
}
