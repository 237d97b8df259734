import {
  ActionIcon,
  AppShell,
  Burger,
  Button,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { LogOut, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { formatEnum } from "../display/format.ts";
import type { Me } from "../session.ts";
import { Logo } from "./logo.tsx";
import { Navigation } from "./navigation.tsx";
import { SearchBox } from "./search-box.tsx";

export function ColorSchemeToggle(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  return (
    <ActionIcon variant="default" aria-label={label} title={label} onClick={() => setColorScheme(other)}>
      {other === "dark" ? <Moon size={15} /> : <Sun size={15} />}
    </ActionIcon>
  );
}

export function Shell({ me, onSignOut, children }: { me: Me; onSignOut: () => void; children: ReactNode }): ReactNode {
  const [opened, { toggle, close }] = useDisclosure();
  return (
    <AppShell
      header={{ height: 52 }}
      navbar={{ width: 208, breakpoint: "md", collapsed: { mobile: !opened } }}
      padding={{ base: "sm", sm: "lg" }}
      transitionDuration={0}
    >
      <AppShell.Header px="md">
        <Button component="a" href="#main" className="skip-link">
          Skip to the content
        </Button>
        <Group h="100%" gap="xs" wrap="nowrap">
          <Burger
            opened={opened}
            onClick={toggle}
            hiddenFrom="md"
            size="sm"
            aria-label="Navigation"
            aria-expanded={opened}
          />
          <Logo isCompact />
          {me.role !== "ANNOTATOR" && <SearchBox />}
          <Text size="sm" c="dimmed" flex={1} ta="right" truncate>
            {me.name} · {formatEnum(me.role)}
          </Text>
          <ColorSchemeToggle />
          <ActionIcon variant="default" aria-label="Sign out" title="Sign out" onClick={onSignOut}>
            <LogOut size={15} />
          </ActionIcon>
        </Group>
      </AppShell.Header>
      <AppShell.Navbar px="xs" display={{ base: opened ? "flex" : "none", md: "flex" }} style={{ overflowY: "auto" }}>
        {me.role !== "ANNOTATOR" && <Navigation onNavigate={close} />}
      </AppShell.Navbar>
      <AppShell.Main id="main">{children}</AppShell.Main>
    </AppShell>
  );
}
