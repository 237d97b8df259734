/** What a page shows is kept in its address, so that a link leads to the same. */
// biome-ignore lint/style/noRestrictedImports: all else reads the address through `useAddress`
import { useSearchParams } from "next/navigation";
import {
  createContext,
  createElement,
  type ReactNode,
  startTransition,
  use,
  useLayoutEffect,
  useMemo,
  useOptimistic,
} from "react";

export type UrlChanges = Record<string, string | null | undefined>;

const Address = createContext(new URLSearchParams());
let showAtOnce: (query: string) => void;

/**
 * Next draws a new address only when React has nothing more urgent, which can take seconds on a slow machine.
 * Until then a click would act on the old one, so a change is shown ahead of it.
 */
export function AddressProvider({ children }: { children: ReactNode }): ReactNode {
  const [query, show] = useOptimistic(useSearchParams().toString());
  useLayoutEffect(() => {
    showAtOnce = show;
  }, [show]);
  const value = useMemo(() => new URLSearchParams(query), [query]);
  return createElement(Address, { value }, children);
}

export function useAddress(): Pick<URLSearchParams, "get" | "has"> {
  return use(Address);
}

/** Changes the address without adding to the history. An empty value removes its parameter. */
export function updateUrl(changes: UrlChanges): void {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  startTransition(() => {
    showAtOnce(url.searchParams.toString());
    window.history.replaceState(null, "", url);
  });
}

/** The parameter's value if it is one of `choices`, so that a mistyped address still opens the page. */
export function useUrlChoice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const value = useAddress().get(name);
  return choices.find((choice) => choice === value);
}
