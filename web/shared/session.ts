import { createContext, use } from "react";
import { graphql, type ResultOf } from "./api/graphql.ts";

export const SESSION = graphql(`
  query Session {
    needsFirstLead
    me { name role user { id email } }
  }
`);

export type Me = NonNullable<ResultOf<typeof SESSION>["me"]>;

export const MeContext = createContext<Me | null>(null);

/** Decides only which controls are shown. The server checks every request itself. */
export function useIsLead(): boolean {
  return use(MeContext)?.role === "LEAD";
}
