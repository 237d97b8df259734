import {
  ApolloClient,
  ApolloLink,
  CombinedGraphQLErrors,
  HttpLink,
  InMemoryCache,
  type ObservableQuery,
} from "@apollo/client";
import { ErrorLink } from "@apollo/client/link/error";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";

export const API_PATH = "/graphql";

export function extensionOf(error: unknown, name: "code" | "field"): unknown {
  return CombinedGraphQLErrors.is(error) ? error.errors[0].extensions?.[name] : undefined;
}

export const RECONNECT_MS = 2000;

/** Connects with the first subscription, and keeps trying while the server restarts. */
export const socket = createClient({
  url: () => `${window.location.origin.replace(/^http/, "ws")}${API_PATH}`,
  retryAttempts: Number.POSITIVE_INFINITY,
  retryWait: () => new Promise((resolve) => setTimeout(resolve, RECONNECT_MS)),
  shouldRetry: () => true,
});

/** When the session has ended, asking again who is signed in brings the sign-in form back. */
const sessionWatch = new ErrorLink(({ error }) => {
  if (extensionOf(error, "code") === "UNAUTHENTICATED") void refreshQueries(["Session"]);
});

export const UNCACHED = { fetchPolicy: "no-cache", nextFetchPolicy: "no-cache" } as const;

const MERGED = { merge: true };

export const client = new ApolloClient({
  link: ApolloLink.split(
    ({ operationType }) => operationType === "subscription",
    new GraphQLWsLink(socket),
    sessionWatch.concat(new HttpLink({ uri: API_PATH })),
  ),
  // These types have no id, and different pages ask for different fields of them.
  cache: new InMemoryCache({
    typePolicies: {
      Comparison: MERGED,
      ImportReport: MERGED,
      RunMetrics: MERGED,
      Split: MERGED,
      StudyProgress: MERGED,
      StudyResults: MERGED,
      TutorComparison: MERGED,
    },
  }),
  defaultOptions: { watchQuery: { fetchPolicy: "cache-and-network", nextFetchPolicy: "cache-first" } },
  devtools: { enabled: false },
});

async function fetchAfresh(query: ObservableQuery): Promise<unknown> {
  // Apollo joins a refetch to a request that is under way, whose answer may date from before the change.
  if (query.getCurrentResult().loading) await Promise.allSettled([query.refetch().retain()]);
  return query.refetch().retain();
}

/** Fetches the named queries again, or all that are on screen. One that fails shows its own error. */
export async function refreshQueries(include: string[] | "active" = "active"): Promise<void> {
  await Promise.allSettled([client.refetchQueries({ include, onQueryUpdated: fetchAfresh })]);
}
