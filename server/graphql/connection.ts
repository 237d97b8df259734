/** Relay's cursor connections: the types, the arguments and the shape of a page. */
import { z } from "zod";
import { ArgsType, Field, Int, NULLABLE, ObjectType } from "./decorators.ts";
import { validated } from "./errors.ts";

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 1000;

@ObjectType("Where a page lies in its list.")
class PageInfo {
  @Field(() => Boolean, "Whether items follow this page.")
  hasNextPage!: boolean;

  @Field(() => Boolean, "Whether items come before this page.")
  hasPreviousPage!: boolean;

  @Field(() => String, "Pass as `before` for the previous page.", NULLABLE)
  startCursor!: string | null;

  @Field(() => String, "Pass as `after` for the next page.", NULLABLE)
  endCursor!: string | null;
}

@ArgsType()
export class PageArgs {
  @Field(
    () => Int,
    `How many to take from the start: ${DEFAULT_PAGE_SIZE} unless given, ${MAX_PAGE_SIZE} at most.`,
    NULLABLE,
  )
  first?: number | null;

  @Field(() => String, "Only items after this cursor.", NULLABLE)
  after?: string | null;

  @Field(() => Int, "How many to take from the end, in place of `first`.", NULLABLE)
  last?: number | null;

  @Field(() => String, "Only items before this cursor.", NULLABLE)
  before?: string | null;
}

export interface Edge<Node> {
  cursor: string;
  node: Node;
}

export interface Connection<Node> {
  nodes: Node[];
  edges: Edge<Node>[];
  pageInfo: PageInfo;
  totalCount: Promise<number>;
}

export function connectionType(node: new () => object): new () => object {
  @ObjectType("An item with its place in the list.", `${node.name}Edge`)
  class EdgeType {
    @Field(() => String, "Pass as `after` or `before`, with the same sort.")
    cursor!: string;

    @Field(() => node, "The item.")
    node!: object;
  }

  @ObjectType(`A page of ${node.name} items.`, `${node.name}Connection`)
  class ConnectionType {
    @Field(() => [node], "The items.")
    nodes!: object[];

    @Field(() => [EdgeType], "The items with their cursors.")
    edges!: EdgeType[];

    @Field(() => PageInfo, "How to reach the neighbouring pages.")
    pageInfo!: PageInfo;

    @Field(() => Int, "How many items match the filter, over all pages.")
    totalCount!: number;
  }
  return ConnectionType;
}

const pageSize = z.int().min(0).max(MAX_PAGE_SIZE).optional();
const pageSchema = z
  .object({ first: pageSize, last: pageSize })
  .refine(({ first, last }) => first === undefined || last === undefined, "Give `first` or `last`, not both.");

/** `fetch` returns up to `limit` edges between the cursors, from the end and in reverse when `backward`. */
export async function pageOf<Node>(
  args: PageArgs,
  fetch: (limit: number, backward: boolean) => Promise<Edge<Node>[]>,
  count: () => Promise<number>,
): Promise<Connection<Node>> {
  const { first, last } = validated(pageSchema, args);
  const backward = last !== undefined;
  const size = first ?? last ?? DEFAULT_PAGE_SIZE;
  const fetched = await fetch(size + 1, backward);
  const edges = backward ? fetched.slice(0, size).reverse() : fetched.slice(0, size);
  const hasMore = fetched.length > size;
  const isWhole = !hasMore && !args.after && !args.before;
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: {
      hasNextPage: backward ? Boolean(args.before) : hasMore,
      hasPreviousPage: backward ? hasMore : Boolean(args.after),
      startCursor: edges.at(0)?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
    // A getter, so that only those who ask pay for the count.
    get totalCount() {
      return isWhole ? Promise.resolve(edges.length) : count();
    },
  };
}

const indexCursor = z.string().regex(/^\d+$/, "not a cursor of this list").transform(Number).optional();

/** Pages through a list that is in memory and never changes. */
export function pageOfArray<Node>(items: Node[], args: PageArgs): Promise<Connection<Node>> {
  const { after = -1, before } = validated(z.object({ after: indexCursor, before: indexCursor }), args);
  const edges = items.map((node, index) => ({ cursor: String(index), node })).slice(after + 1, before);
  return pageOf(
    args,
    async (limit, backward) => (backward ? edges.reverse() : edges).slice(0, limit),
    async () => items.length,
  );
}
