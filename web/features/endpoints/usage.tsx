import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount, formatMoney } from "../../shared/display/format.ts";
import { Section } from "../../shared/layout/page.tsx";

export const USAGE = graphql(`
  fragment Usage on EndpointUsage {
    id endpoint model requests cachedReplies inputTokens outputTokens cost unconfirmedCost spendingCap
  }
`);
export type Usage = ResultOf<typeof USAGE>;

export function describeSpending({ cost, unconfirmedCost, spendingCap }: Usage): string {
  const spent = `${formatMoney(cost)}${spendingCap === null ? "" : ` of ${formatMoney(spendingCap)}`}`;
  return unconfirmedCost > 0 ? `${spent}, and up to ${formatMoney(unconfirmedCost)} unconfirmed` : spent;
}

/** Draws nothing for a job that calls no model endpoint. */
export function UsageSection({ usage }: { usage: Usage | null }): ReactNode {
  if (!usage) return null;
  return (
    <Section title="Model usage" description="Over all attempts, in the currency of the endpoint's prices.">
      <Facts
        facts={{
          Endpoint: `${usage.endpoint} (${usage.model})`,
          Requests: formatCount(usage.requests),
          "Replies from the cache": formatCount(usage.cachedReplies),
          "Tokens sent": formatCount(usage.inputTokens),
          "Tokens received": formatCount(usage.outputTokens),
          Spent: describeSpending(usage),
        }}
      />
    </Section>
  );
}
