"use client";

import { NativeSelect, Paper, Skeleton } from "@mantine/core";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { Page } from "../../shared/layout/page.tsx";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { EXAMPLES } from "./examples.ts";

// The editor is several megabytes, and cannot be rendered ahead of time.
const Explorer = dynamic(() => import("./explorer.tsx").then((module) => module.Explorer), {
  ssr: false,
  loading: () => <Skeleton h="100%" data-loading />,
});

export function ExplorerPage(): ReactNode {
  const parameters = useAddress();
  const [opened, setOpened] = useState({
    count: 0,
    query: parameters.get("query") ?? EXAMPLES[0].query,
    variables: parameters.get("variables") ?? "",
  });

  function openExample(title: string): void {
    const query = EXAMPLES.find((example) => example.title === title)?.query ?? "";
    updateUrl({ query, variables: null });
    setOpened({ count: opened.count + 1, query, variables: "" });
  }

  return (
    <Page
      title="API explorer"
      description="Queries run with your own role. Scripts send them to /graphql with a token from Settings."
      actions={
        <NativeSelect
          aria-label="Example queries"
          value=""
          data={[{ value: "", label: "Open an example…", disabled: true }, ...EXAMPLES.map(({ title }) => title)]}
          onChange={(event) => openExample(event.currentTarget.value)}
        />
      }
    >
      <Paper h="calc(100dvh - 8rem)" mih={480} style={{ overflow: "hidden" }}>
        <Explorer key={opened.count} query={opened.query} variables={opened.variables} />
      </Paper>
    </Page>
  );
}
