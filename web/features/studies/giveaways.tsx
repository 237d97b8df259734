import { Alert, Code, Stack, Text } from "@mantine/core";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Filter } from "../../shared/table/list-state.ts";
import type { Study } from "./study.ts";

type Giveaway = NonNullable<Study["giveaways"]>[number];

/** Narrows the items to those of one finding, by its number in the list. */
export function giveawayFilter(giveaways: Giveaway[]): Filter {
  const choices = giveaways.map((_, index) => ({ value: String(index + 1), label: `Giveaway ${index + 1}` }));
  return {
    name: "giveaway",
    label: "Giveaway",
    any: "Any text",
    choices: choices.filter((_, index) => giveaways[index].itemIds.length > 0),
  };
}

export function GiveawayList({ giveaways }: { giveaways: Giveaway[] }): ReactNode {
  return (
    <Alert color="yellow" icon={<EyeOff />} title="Text that may tell annotators who wrote it" role="note">
      <Stack component="ol" gap={6} m={0} pl="md">
        {giveaways.map(({ explanation, excerpt }) => (
          <Text component="li" size="sm" key={explanation + excerpt} style={{ overflowWrap: "anywhere" }}>
            {explanation} <Code>{excerpt}</Code>
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}
