import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import type { Played } from "./playground.ts";
import { TypedField } from "./typed-field.tsx";

type Essay = Extract<Played["problem"], { __typename: "EssayProblem" }>;

/** A record's topic and error stand in the fields until others are typed. */
export function WritingTask({ problem }: { problem: Essay | undefined }): ReactNode {
  const address = useAddress();
  const error = address.has("record") && problem?.error;
  const marked = error ? `${error.before.trimEnd()} [${error.wrong}] ${error.after.trimStart()}` : "";
  return (
    <Stack gap="xs">
      <TypedField
        label="Topic"
        placeholder="What to write about"
        maxLength={1000}
        text={address.get("topic") ?? problem?.topic ?? ""}
        onPause={(topic) => updateUrl({ topic, record: null })}
      />
      <TypedField
        label="Error"
        description="What the guidance is about. Put the wrong words in brackets, or [] where one is missing."
        placeholder="She [go] home."
        text={address.get("mistake") ?? marked}
        onPause={(mistake) => updateUrl({ mistake })}
      />
    </Stack>
  );
}
