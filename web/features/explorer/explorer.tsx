import "graphiql/setup-workers/webpack";
import "graphiql/style.css";
import "./explorer.css";
import { createTransport } from "@graphiql/toolkit";
import { useComputedColorScheme } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { GraphiQL, HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN } from "graphiql";
import { type ReactNode, useEffect } from "react";
import { API_PATH, socket } from "../../shared/api/client.ts";
import { TYPING_PAUSE_MS } from "../../shared/form/typing-pause.ts";
import { updateUrl } from "../../shared/url-state.ts";

const transport = createTransport({
  url: API_PATH,
  subscriptionClient: socket,
  supportedMethods: ["POST"],
  enableIncrementalDelivery: false,
});
const PLUGINS = [HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN];

/** GraphiQL takes itself for the whole page. Drawn inside it, this demotes its banner and footer landmarks. */
function Brand(): ReactNode {
  useEffect(() => {
    for (const bar of document.querySelectorAll(".graphiql-top-bar, .graphiql-status-bar")) bar.role = "group";
  }, []);
  return <b>GraphiQL</b>;
}

/** GraphiQL, opened on a query. Edits go to the address, so that it can be shared. */
export function Explorer({ query, variables }: { query: string; variables: string }): ReactNode {
  const keepQuery = useDebouncedCallback((text: string) => updateUrl({ query: text }), TYPING_PAUSE_MS);
  const keepVariables = useDebouncedCallback((text: string) => updateUrl({ variables: text }), TYPING_PAUSE_MS);
  return (
    <GraphiQL
      transport={transport}
      plugins={PLUGINS}
      brand={<Brand />}
      initialQuery={query}
      initialVariables={variables}
      onEditQuery={keepQuery}
      onEditVariables={keepVariables}
      forcedTheme={useComputedColorScheme()}
      isHeadersEditorEnabled={false}
    />
  );
}
