import { Textarea } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { type ReactNode, useEffect, useRef } from "react";
import { updateUrl } from "../../shared/url-state.ts";

const TYPING_PAUSE_MS = 300;

/** `mistake` is the answer that the guidance is about, if it is not each simulator's own. */
export function GuidanceField({ guidance, mistake }: { guidance: string; mistake: string | undefined }): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const send = useDebouncedCallback((text: string) => updateUrl({ guidance: text }), {
    delay: TYPING_PAUSE_MS,
    flushOnUnmount: false,
  });
  useEffect(() => {
    // The address lags behind someone who is typing, and must not overwrite their text.
    if (input.current && input.current !== document.activeElement) input.current.value = guidance;
  }, [guidance]);
  return (
    <Textarea
      ref={input}
      label="Guidance"
      description={`Each simulator is told that ${mistake ?? "its answer"} was a mistake, reads this, and tries again.`}
      placeholder="Say what a tutor would"
      rows={2}
      maxLength={4000}
      onChange={({ currentTarget }) => send(currentTarget.value)}
      onBlur={send.flush}
    />
  );
}
