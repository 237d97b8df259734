import { NavLink, Text } from "@mantine/core";
import {
  Activity,
  Braces,
  Brain,
  ChartLine,
  ClipboardCheck,
  Cpu,
  Database,
  Eraser,
  FlaskConical,
  GitFork,
  GraduationCap,
  Joystick,
  Layers,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  ScrollText,
  Settings,
  SlidersHorizontal,
  Table2,
  Users,
} from "lucide-react";
import NextLink from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { routes } from "../routes.ts";
import { useIsLead } from "../session.ts";

interface Destination {
  label: string;
  href: string;
  Icon: LucideIcon;
  /** How the paths of its detail pages begin. */
  details?: string;
  leadsOnly?: boolean;
}

const GROUPS: Record<string, Destination[]> = {
  Research: [
    { label: "Experiments", href: routes.experiments, Icon: FlaskConical, details: "/experiment" },
    { label: "Sweeps", href: routes.sweeps, Icon: GitFork, details: "/sweep" },
    { label: "Runs", href: routes.runs, Icon: ListChecks },
    { label: "Playground", href: routes.playground, Icon: Joystick },
    { label: "Overview", href: routes.overview, Icon: Table2 },
    { label: "Knowledge tracing", href: routes.tracings, Icon: Brain, details: "/tracing" },
    { label: "Tutors", href: routes.tutors, Icon: GraduationCap, details: "/tutor" },
    { label: "Studies", href: routes.studies, Icon: ClipboardCheck, details: "/study" },
    { label: "Jobs", href: routes.jobs, Icon: Activity, details: "/job" },
    { label: "Tracked runs", href: routes.trackedRuns, Icon: ChartLine, details: "/tracked-run" },
  ],
  Library: [
    { label: "Datasets", href: routes.datasets, Icon: Database, details: "/dataset" },
    { label: "Students", href: routes.students, Icon: Users, details: "/student" },
    { label: "Adapters", href: routes.adapters, Icon: Layers, details: "/adapter" },
    { label: "Guidance modes", href: routes.guidanceModes, Icon: MessagesSquare },
    { label: "Recipes", href: routes.recipes, Icon: SlidersHorizontal },
  ],
  Server: [
    { label: "Cluster", href: routes.cluster, Icon: Cpu },
    { label: "API explorer", href: routes.explorer, Icon: Braces },
    { label: "Audit log", href: routes.audit, Icon: ScrollText, leadsOnly: true },
    { label: "Erasures", href: routes.erasures, Icon: Eraser, details: "/erasure", leadsOnly: true },
    { label: "Settings", href: routes.settings, Icon: Settings },
  ],
};

/** Links draw closer together in a low window, so that all of them fit on a laptop. */
const LINK_PADDING = "clamp(2px, (100dvh - 545px) / 40, 6px)";

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const path = usePathname();
  const isLead = useIsLead();
  return Object.entries(GROUPS).map(([group, destinations]) => (
    <div key={group}>
      <Text size="xs" c="dimmed" fw={550} px="sm" mt={8} mb={2}>
        {group}
      </Text>
      {destinations
        .filter(({ leadsOnly }) => isLead || !leadsOnly)
        .map(({ label, href, Icon, details }) => {
          const active = details && path.startsWith(details) ? true : path === href;
          return (
            <NavLink
              key={href}
              component={NextLink}
              href={href}
              prefetch={false}
              label={label}
              leftSection={<Icon size={16} />}
              active={active}
              aria-current={active ? "page" : undefined}
              onClick={onNavigate}
              style={{ paddingBlock: LINK_PADDING, lineHeight: "20px" }}
              bdrs="md"
            />
          );
        })}
    </div>
  ));
}
