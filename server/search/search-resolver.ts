import { z } from "zod";
import type { SignedIn } from "../graphql/context.ts";
import { Arg, Ctx, Int, NULLABLE, Query, Resolver } from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { READERS } from "../users/role.ts";
import { Subject, searchLab } from "./search-service.ts";

const searchSchema = z.object({ text: z.string().max(200), perKind: z.int().min(1).max(100).default(5) });

@Resolver()
export class SearchResolver {
  @Query(
    READERS,
    () => [Subject],
    "Searches names, questions, tags and notes, and for leads also outside names and file names. Archived things come last.",
  )
  search(
    @Ctx() { lab, actor }: SignedIn,
    @Arg("text", () => String, "Words that must all be found, in any letter case, or an id.") words: string,
    @Arg("perKind", () => Int, "How many of each kind, the newest first: 5 unless given, 100 at most.", NULLABLE)
    most?: number | null,
  ): Promise<Subject[]> {
    const { text, perKind } = validated(searchSchema, { text: words, perKind: most });
    return searchLab(lab.db, text, perKind, actor.role === "LEAD");
  }
}
