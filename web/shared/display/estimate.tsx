import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { describeInterval, type Format, formatShare } from "../../../core/format.ts";
import { graphql, type ResultOf } from "../api/graphql.ts";

export const ESTIMATE = graphql(`
  fragment Interval on Estimate { mean low high n }
`);
export type Estimate = ResultOf<typeof ESTIMATE>;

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
