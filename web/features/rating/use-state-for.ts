import { useCallback, useState } from "react";

/** State that starts afresh when `subject` changes. A `key` would do that too, but would build the board again. */
export function useStateFor<Value>(subject: object, initial: Value): [Value, (value: Value) => void] {
  const [held, hold] = useState({ subject, value: initial });
  const set = useCallback((value: Value) => hold({ subject, value }), [subject]);
  return [held.subject === subject ? held.value : initial, set];
}
