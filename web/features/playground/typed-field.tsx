import { Textarea, type TextareaProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { type ReactNode, useEffect, useRef } from "react";

const TYPING_PAUSE_MS = 300;

interface TypedFieldProps extends Pick<TextareaProps, "label" | "description" | "placeholder" | "maxLength"> {
  /** As the address has it. */
  text: string;
  onPause(text: string): void;
}

export function TypedField({ text, onPause, ...look }: TypedFieldProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const send = useDebouncedCallback(onPause, { delay: TYPING_PAUSE_MS, flushOnUnmount: false });
  useEffect(() => {
    // The address lags behind someone who is typing, and must not overwrite their text.
    if (input.current && input.current !== document.activeElement) input.current.value = text;
  }, [text]);
  return (
    <Textarea
      ref={input}
      rows={2}
      maxLength={4000}
      {...look}
      onChange={({ currentTarget }) => send(currentTarget.value)}
      onBlur={send.flush}
    />
  );
}
