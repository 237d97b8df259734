import type { TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { Skeleton } from "@mantine/core";
import { Fragment, type ReactNode } from "react";
import { UNCACHED } from "../api/client.ts";
import { Link } from "../display/link.tsx";
import { Problem } from "../display/problem.tsx";
import { routes } from "../routes.ts";
import type { QuerySource } from "../table/query-link.tsx";
import { useAddress } from "../url-state.ts";
import { Page } from "./page.tsx";

interface DetailProps<Item, Variables> {
  /** Looks one thing up by `$id`. */
  query: TypedDocumentNode<Record<string, Item | null>, Variables>;
  /** The query's other variables. */
  variables?: NoInfer<Omit<Variables, "id">>;
  /** For figures of every student, which take the cache longer to take apart than the server to send. */
  isBulky?: boolean;
  children: (item: Item, source: QuerySource) => ReactNode;
}

export function NotFound(): ReactNode {
  return (
    <Page title="Not found" description="It may have been deleted, or the address may be incomplete.">
      <Link href={routes.experiments}>Go to the experiments</Link>
    </Page>
  );
}

/** Fetches what the address's `id` names, and draws it once it is there. */
export function Detail<Item, Variables extends { id: string }>(props: DetailProps<Item, Variables>): ReactNode {
  const { query, children } = props;
  const variables = { ...props.variables, id: useAddress().get("id") ?? "" } as Variables;
  const { data, error } = useQuery(query, { variables, ...(props.isBulky && UNCACHED) });
  const item = Object.values(data ?? {}).at(0);
  if (item === null) return <NotFound />;
  return (
    <>
      <Problem title="This could not be loaded" message={error?.message} mb="md" />
      {/* Going from a thing to its clone keeps the page, whose open dialogs and drafts must not come along. */}
      <Fragment key={variables.id}>
        {item ? children(item, { query, variables }) : !error && <Skeleton h={240} data-loading />}
      </Fragment>
    </>
  );
}
