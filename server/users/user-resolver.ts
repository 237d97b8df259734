import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { Invitation } from "./invitation.ts";
import { LEADS, Role } from "./role.ts";
import { User } from "./user.ts";
import { invite, removeUser, setUserRole } from "./user-service.ts";

const users = defineList(User, {
  filters: {
    search: search(["item.name", "item.email"], "name or email"),
    role: equals("item.role", () => Role, "Only those with this role."),
  },
  sorts: { NAME: BY_NAME, CREATED_AT: BY_CREATION, ROLE: { sql: "item.role", description: "By role." } },
  defaultSort: { by: "NAME", direction: "ASC" },
});

const invitations = defineList(Invitation, {
  filters: { search: search(["item.role"], "role") },
  sorts: { CREATED_AT: BY_CREATION },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@ObjectType("A new invitation, with the only copy of its link.")
class IssuedInvitation {
  @Field(() => String, "The link to pass on.")
  url!: string;

  @Field(() => Invitation, "The invitation.")
  invitation!: Invitation;
}

@Resolver(() => Invitation)
export class UserResolver {
  @Query(LEADS, () => users.Connection, "People with accounts.")
  users(@Ctx() context: Context, @Args(() => users.Args) args: ListArgs): Promise<Connection<User>> {
    return users.page(context, args);
  }

  @Query(LEADS, () => invitations.Connection, "Links that have not been used.")
  invitations(@Ctx() context: Context, @Args(() => invitations.Args) args: ListArgs): Promise<Connection<Invitation>> {
    return invitations.page(context, args);
  }

  @FieldResolver(() => User, "Whose password it sets. Null if it makes a new account.", NULLABLE)
  user(@Root() invitation: Invitation, @Ctx() { loaders }: Context): Promise<User | null> {
    return loaders.byId(User, invitation.userId);
  }

  @Mutation(LEADS, () => IssuedInvitation, "Makes a link for one new account, good for a week.")
  inviteUser(
    @Ctx() { lab }: Context,
    @Arg("role", () => Role, "The account's role.") role: Role,
  ): Promise<IssuedInvitation> {
    return invite(lab, role);
  }

  @Mutation(LEADS, () => IssuedInvitation, "Makes a link with which someone sets a new password.")
  async resetPassword(@Ctx() { lab, loaders }: Context, @IdArg("user") id: string): Promise<IssuedInvitation> {
    const user = found(await loaders.byId(User, id), "user");
    return invite(lab, user.role, user.id);
  }

  @Mutation(LEADS, () => ID, "Stops a link from working, and returns its id.")
  async revokeInvitation(@Ctx() { lab, loaders }: Context, @IdArg("invitation") id: string): Promise<string> {
    await lab.db.remove(found(await loaders.byId(Invitation, id), "invitation"));
    return id;
  }

  @Mutation(LEADS, () => User, "Changes a role at once, and revokes API tokens that the new role could not make.")
  setUserRole(
    @Ctx() { lab }: Context,
    @IdArg("user") id: string,
    @Arg("role", () => Role, "The new role.") role: Role,
  ): Promise<User> {
    return setUserRole(lab.db, id, role);
  }

  @Mutation(LEADS, () => ID, "Deletes an account with its sessions and API tokens, and returns its id.")
  async removeUser(@Ctx() { lab }: Context, @IdArg("user") id: string): Promise<string> {
    await removeUser(lab.db, id);
    return id;
  }
}
