/** What a list of labelled things can be narrowed by. Each subquery is run once, whatever the number of rows. */
import { defineEnum } from "../graphql/decorators.ts";
import { contains, type Filter } from "../graphql/list.ts";

export const Archived = defineEnum("Archived", "What a list does with what has been archived.", {
  HIDDEN: "Leaves it out.",
  INCLUDED: "Lists it with the rest.",
  ONLY: "Lists nothing else.",
});
export type Archived = keyof typeof Archived;

const isLabelled = (id: string, condition: string): string => `${id} IN (SELECT id FROM labels WHERE ${condition})`;

export const isArchived = (ids: string[]): string =>
  `(${ids.map((id) => isLabelled(id, `"archivedAt" IS NOT NULL`)).join(" OR ")})`;

/** An item counts as archived if any of `ids` is. */
export const archiveFilter = (ids: string[]): Filter => ({
  type: () => Archived,
  description: "HIDDEN unless given.",
  fallback: "HIDDEN",
  where: (_value, _context, { given }) =>
    ({ HIDDEN: `NOT ${isArchived(ids)}`, INCLUDED: "true", ONLY: isArchived(ids) })[given as Archived],
});

export const labelsContain = (value: string): string =>
  isLabelled("item.id", contains(["array_to_string(tags, ' ')", "note"], value));

export const searchWithLabels = (columns: string[], what: string): Filter => ({
  type: () => String,
  description: `Text in the ${what}, tags or note, in any letter case.`,
  where: (value) => `${contains(columns, value)} OR ${labelsContain(value)}`,
});

export const LABEL_FILTERS = {
  tags: {
    type: () => [String],
    description: "Only those with all of these tags.",
    where: (value) => `cardinality(CAST(${value} AS text[])) = 0 OR ${isLabelled("item.id", `tags @> ${value}`)}`,
  },
  archived: archiveFilter(["item.id"]),
} satisfies Record<string, Filter>;
