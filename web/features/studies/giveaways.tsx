import { Alert, Code, Stack, Text } from "@mantine/core";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "../../shared/display/format.ts";
import type { Filter } from "../../shared/table/list-state.ts";
import type { Study } from "./study.ts";

export type Giveaway = NonNullable<Study["giveaways"]>[number];

/** Narrows the items to those of one finding, or of any. */
export function giveawayFilter(giveaways: Giveaway[]): Filter {
  const choices = giveaways.map((_, index) => ({ value: String(index + 1), label: `With giveaway ${index + 1}` }));
  return {
    name: "giveaway",
    label: "Giveaway",
    any: "With or without giveaways",
    choices: choices.filter((_, index) => giveaways[index].itemIds.length > 0),
  };
}

export function GiveawayList({ giveaways }: { giveaways: Giveaway[] }): ReactNode {
  return (
    <Alert color="yellow" icon={<EyeOff />} title="Text that may tell annotators who wrote it" role="note">
      <Stack component="ol" gap={6} m={0} pl="md">
        {giveaways.map(({ explanation, excerpt, itemIds }) => (
          <Text component="li" size="sm" key={explanation + excerpt} style={{ overflowWrap: "anywhere" }}>
            {explanation} {itemIds.length > 0 && `(${countOf(itemIds.length, "item")})`} <Code>{excerpt}</Code>
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}
