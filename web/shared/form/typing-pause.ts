import { useDebouncedCallback } from "@mantine/hooks";

export const TYPING_PAUSE_MS = 200;

interface TypingPause {
  onType(text: string): void;
  onBlur(): void;
}

/** Hands a field's text on when typing pauses, or when the field is left, so that the next click finds it in force. */
export function useTypingPause(onPause: (text: string) => void): TypingPause {
  const onType = useDebouncedCallback(onPause, TYPING_PAUSE_MS);
  // Each key replaces `flush`, and an earlier one would send the earlier text.
  return { onType, onBlur: () => onType.flush() };
}
