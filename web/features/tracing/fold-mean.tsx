import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { describeInterval } from "../../../core/format.ts";
import type { ResultOf } from "../../shared/api/graphql.ts";
import { formatShare } from "../../shared/display/format.ts";
import type { FOLD_MEAN } from "./tracing.ts";

/** The mean ± SD over folds, and under it the interval over students. */
export function FoldMean({ of }: { of: ResultOf<typeof FOLD_MEAN> | undefined }): ReactNode {
  if (!of) return "–";
  return (
    <>
      <Text size="sm">
        <Text span inherit fw={600}>
          {formatShare(of.mean)}
        </Text>{" "}
        ± {formatShare(of.sd)}
      </Text>
      <Text size="xs" c="dimmed">
        {describeInterval(of)}
      </Text>
    </>
  );
}
