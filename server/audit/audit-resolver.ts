import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Args, Ctx, FieldResolver, ID, Query, Resolver, Root } from "../graphql/decorators.ts";
import { BY_CREATION, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { Subject, subjectsWithIds } from "../search/search-service.ts";
import { LEADS } from "../users/role.ts";
import { AuditEvent, AuditKind, AuditOutcome } from "./audit-event.ts";
import { auditTrail } from "./audit-trail.ts";

const NAMED_SUBJECTS = 10;

const events = defineList(AuditEvent, {
  filters: {
    search: search(["item.actor", "item.action", "item.ids", "item.choices"], "actor, action, ids or choices"),
    kind: equals("item.kind", () => AuditKind, "Only those of this kind."),
    outcome: equals("item.outcome", () => AuditOutcome, "Only those with this outcome."),
    action: equals("item.action", () => String, "Only this mutation, or `upload` or `download`."),
    userId: equals("item.userId", () => ID, "Only those of this account, with any of its tokens."),
    subjectId: { type: () => ID, description: "Only those with this id.", where: (id) => `${id} = ANY(item.ids)` },
    since: { type: () => Date, description: "Only from this time on.", where: (time) => `item.createdAt >= ${time}` },
    until: { type: () => Date, description: "Only before this time.", where: (time) => `item.createdAt < ${time}` },
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    ACTOR: { sql: "lower(coalesce(item.actor, ''))", description: "By who did it." },
    ACTION: { sql: "item.action", description: "By what was done." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@Resolver(() => AuditEvent)
export class AuditResolver {
  @Query(LEADS, () => events.Connection, "The audit log.")
  async auditEvents(@Ctx() context: Context, @Args(() => events.Args) args: ListArgs): Promise<Connection<AuditEvent>> {
    await auditTrail(context.lab).flush();
    return events.page(context, args);
  }

  @FieldResolver(() => [Subject], `What its first ${NAMED_SUBJECTS} ids name now. What was deleted is missing.`)
  async subjects(@Root() event: AuditEvent, @Ctx() { lab, loaders }: Context): Promise<Subject[]> {
    const lookUp = (id: string): Promise<Subject[]> =>
      loaders.grouped(
        "subjects",
        id,
        (ids) => subjectsWithIds(lab.db, ids),
        (subject) => subject.id,
      );
    return (await Promise.all(event.ids.slice(0, NAMED_SUBJECTS).map(lookUp))).flat();
  }
}
