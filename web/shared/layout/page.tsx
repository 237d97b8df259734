import { Box, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { type ReactNode, useId } from "react";
import { Link } from "../display/link.tsx";

interface HeadingProps {
  title: string;
  description?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({
  title,
  description,
  badges,
  actions,
  order,
  id,
}: HeadingProps & { order: 1 | 2; id?: string }): ReactNode {
  return (
    <Group justify="space-between" align="flex-start" gap="xs">
      <Box flex="1 1 14rem" miw={0}>
        <Group gap="xs">
          <Title order={order} id={id}>
            {title}
          </Title>
          {badges}
        </Group>
        {description && (
          <Text size="sm" c="dimmed" mt={2} maw="52rem" data-description>
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function Page({
  parent,
  children,
  ...heading
}: HeadingProps & { parent?: { label: string; href: string } }): ReactNode {
  useDocumentTitle(`${heading.title} · StudentSim Lab`);
  return (
    <Stack gap="md" maw={1360} mx="auto">
      <div>
        {parent && <Link href={parent.href}>← {parent.label}</Link>}
        <Heading order={1} {...heading} />
      </div>
      {children}
    </Stack>
  );
}

export function Section({ children, ...heading }: HeadingProps): ReactNode {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} p="md" miw={0}>
      <Stack gap="sm">
        <Heading order={2} id={id} {...heading} />
        {children}
      </Stack>
    </Paper>
  );
}

/** A page that is one list. */
export function ListPage({ children, ...heading }: HeadingProps): ReactNode {
  return (
    <Page {...heading}>
      <Paper p="md">{children}</Paper>
    </Page>
  );
}
