import { type DocumentNode, print } from "graphql";
import { Braces } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "../display/link.tsx";
import { routes } from "../routes.ts";

export interface QuerySource {
  query: DocumentNode;
  variables: object;
}

/** Opens the query behind a table in the explorer. */
export function QueryLink({ label, source }: { label: string; source: QuerySource }): ReactNode {
  return (
    <LinkButton
      href={routes.query(print(source.query), source.variables)}
      aria-label={`GraphQL query behind ${label}`}
      variant="default"
      fw={500}
      leftSection={<Braces size={14} />}
    >
      GraphQL
    </LinkButton>
  );
}
