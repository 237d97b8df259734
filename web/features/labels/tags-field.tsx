import { useQuery } from "@apollo/client/react";
import { TagsInput, type TagsInputProps } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";

const TAGS = graphql("query Tags { tags }");

export const CHANGE_TAGS = graphql(`
  mutation ChangeTags($ids: [ID!]!, $add: [String!], $remove: [String!]) {
    changeTags(ids: $ids, add: $add, remove: $remove) { id tags }
  }
`);

/** Suggests the tags that the lab uses already. */
export function TagsField(props: TagsInputProps): ReactNode {
  return (
    <TagsInput
      data={useQuery(TAGS).data?.tags}
      limit={6}
      openOnFocus={false}
      description="Enter or a comma ends a tag."
      {...props}
    />
  );
}
