import { Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import { updateUrl, useUrlChoice } from "../url-state.ts";

interface Tab {
  key: string;
  label: string;
  content: ReactNode;
}

/** Back then leads to the tab before, and not off the page. */
function openTab(tab: string | null): void {
  window.history.pushState(null, "", window.location.href);
  updateUrl({ tab });
}

/** Tabs whose choice is kept in the address. The first is the default. */
export function UrlTabs({ tabs }: { tabs: Tab[] }): ReactNode {
  const keys = tabs.map((tab) => tab.key);
  const chosen = useUrlChoice("tab", keys) ?? keys[0];
  return (
    <Tabs value={chosen} onChange={(tab) => tab !== chosen && openTab(tab)} keepMounted={false}>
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
