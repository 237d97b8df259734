import { Textarea, type TextareaProps } from "@mantine/core";
import { type ReactNode, useEffect, useRef } from "react";
import { useTypingPause } from "../../shared/form/typing-pause.ts";

interface TypedFieldProps extends Pick<TextareaProps, "label" | "description" | "placeholder" | "maxLength"> {
  /** As the address has it. */
  text: string;
  onPause(text: string): void;
}

export function TypedField({ text, onPause, ...look }: TypedFieldProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const { onType, onBlur } = useTypingPause(onPause);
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
      onChange={({ currentTarget }) => onType(currentTarget.value)}
      onBlur={onBlur}
    />
  );
}
