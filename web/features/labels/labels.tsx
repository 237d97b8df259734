import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import type { Filter } from "../../shared/table/list-state.ts";

export const LABELS = graphql("fragment Labelled on Labels { id tags note archivedAt }");
type Labels = ResultOf<typeof LABELS>;

export const ARCHIVED_FILTER: Filter<"INCLUDED" | "ONLY"> = {
  name: "archived",
  label: "Archive",
  any: "Not archived",
  choices: [
    { value: "ONLY", label: "Archived" },
    { value: "INCLUDED", label: "Archived or not" },
  ],
};

export function Tags({ tags }: { tags: string[] }): ReactNode {
  return tags.map((tag) => (
    <Badge key={tag} component="span" variant="default" radius="xl" fw={450} mr={4}>
      {tag}
    </Badge>
  ));
}

export function ArchivedBadge({ isArchived }: { isArchived: boolean }): ReactNode {
  if (!isArchived) return null;
  return (
    <Badge component="span" color="gray" mr={4}>
      Archived
    </Badge>
  );
}

/** Follows a name in a list. */
export function LabelBadges({ labels: { tags, archivedAt } }: { labels: Labels }): ReactNode {
  return (
    <>
      {" "}
      <ArchivedBadge isArchived={archivedAt !== null} />
      <Tags tags={tags} />
    </>
  );
}
