import { Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import { updateUrl, useUrlChoice } from "../url-state.ts";

interface Tab {
  key: string;
  label: string;
  content: ReactNode;
}

/** Tabs whose choice is kept in the address. The first is the default. */
export function UrlTabs({ tabs }: { tabs: Tab[] }): ReactNode {
  const keys = tabs.map((tab) => tab.key);
  const chosen = useUrlChoice("tab", keys) ?? keys[0];
  return (
    <Tabs value={chosen} onChange={(tab) => updateUrl({ tab })} keepMounted={false}>
      <Tabs.List>
        {tabs.map((tab) => (
          <Tabs.Tab key={tab.key} value={tab.key}>
            {tab.label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map((tab) => (
        <Tabs.Panel key={tab.key} value={tab.key} pt="md">
          {tab.content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
