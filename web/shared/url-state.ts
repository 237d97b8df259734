import { useSearchParams } from "next/navigation";

export type UrlChanges = Record<string, string | null | undefined>;

/** Changes the address without adding to the history. An empty value removes its parameter. */
export function updateUrl(changes: UrlChanges): void {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  window.history.replaceState(null, "", url);
}

/** The parameter's value if it is one of `choices`, so that a mistyped address still opens the page. */
export function useUrlChoice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const value = useSearchParams().get(name);
  return choices.find((choice) => choice === value);
}
