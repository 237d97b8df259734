import { type ReactNode, useEffectEvent, useLayoutEffect } from "react";
import classes from "./rating.module.css";

/** Whether the focused element has a use of its own for the key. */
function keepsKey(target: Element, { key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (target.closest("[role=dialog]")) return true;
  if (key === "Enter" && (ctrlKey || metaKey)) return false;
  // AltGr, which some layouts need for brackets, can report itself as Ctrl and Alt.
  if (metaKey || (ctrlKey !== altKey && !"[]".includes(key))) return true;
  if (target.matches("textarea, input[type=text]")) return true;
  if (key === "Enter") return target.matches("button, a");
  return key.startsWith("Arrow") && target.matches("input[type=radio]");
}

/** Letters go in lower case. A key that is held down acts once. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || (event.target instanceof Element && keepsKey(event.target, event))) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  // An ordinary effect runs after the paint, so a quick key could still reach the item before.
  useLayoutEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

export function leaveOnEscape({ key, currentTarget }: { key: string; currentTarget: HTMLElement }): void {
  if (key === "Escape") currentTarget.blur();
}

/** A shortcut, shown on the control that it works. Touch screens hide it. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd className={classes.key} aria-hidden>
      {children}
    </kbd>
  );
}
