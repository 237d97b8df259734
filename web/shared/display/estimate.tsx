import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../api/graphql.ts";
import { formatShare } from "./format.ts";

export const ESTIMATE = graphql(`
  fragment Interval on Estimate { mean low high n }
`);
export type Estimate = ResultOf<typeof ESTIMATE>;

type Format = (value: number) => string;

export function describeInterval({ low, high, n }: Estimate, format: Format = formatShare): string {
  return `${low === null || high === null ? "no interval" : `${format(low)} to ${format(high)}`}, n = ${n}`;
}

/** A mean, never without its 95% interval and its n. */
export function Mean({ of, format = formatShare }: { of: Estimate | null | undefined; format?: Format }): ReactNode {
  if (!of) return "–";
  return (
    <>
      <Text size="sm" fw={600}>
        {format(of.mean)}
      </Text>
      <Text size="xs" c="dimmed">
        {describeInterval(of, format)}
      </Text>
    </>
  );
}
