import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  InputType,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import type { Actor } from "./authentication.ts";
import { Invitation } from "./invitation.ts";
import { EVERY_ROLE, Role } from "./role.ts";
import { checkPassword, endSession, startSession } from "./session-service.ts";
import { User } from "./user.ts";
import { acceptInvitation, changePassword, findInvitation } from "./user-service.ts";

@ObjectType("Whoever is making the request.")
class Me {
  @Field(() => String, "The person's name, or the API token's.")
  name!: string;

  @Field(() => Role, "What they may do.")
  role!: Role;
}

@InputType("What someone fills in on opening an invitation.")
class AcceptInvitationInput {
  @Field(() => String, "The part of the link after the #.")
  token!: string;

  @Field(() => String, "Needed for a new account.", NULLABLE)
  name?: string | null;

  @Field(() => String, "Needed for a new account.", NULLABLE)
  email?: string | null;

  @Field(() => String, "At least 10 characters.")
  password!: string;
}

@Resolver(() => Me)
export class SessionResolver {
  @Query("anyone", () => Me, "The caller, or null when signed out.", NULLABLE)
  me(@Ctx() { actor }: Context): Actor | null {
    return actor;
  }

  @Query("anyone", () => Boolean, "Whether the link that `serve` prints has yet to be used.")
  async needsFirstLead(@Ctx() { lab }: Context): Promise<boolean> {
    return !(await lab.db.existsBy(User, { role: "LEAD" }));
  }

  @Query("anyone", () => Invitation, "What a link is for, or null if it no longer works.", NULLABLE)
  invitation(
    @Ctx() { lab }: Context,
    @Arg("token", () => String, "The part of the link after the #.") token: string,
  ): Promise<Invitation | null> {
    return findInvitation(lab.db, token);
  }

  @FieldResolver(() => User, "Their account. Null for a token made on the command line.", NULLABLE)
  user(@Root() actor: Actor, @Ctx() { loaders }: Context): Promise<User | null> {
    return loaders.byId(User, actor.userId);
  }

  @Mutation("anyone", () => Me, "Starts a browser session, kept in a cookie.")
  async signIn(
    @Ctx() context: Context,
    @Arg("email", () => String, "The account's email.") email: string,
    @Arg("password", () => String, "The account's password.") password: string,
  ): Promise<Actor> {
    return startSession(context, await checkPassword(context, email, password));
  }

  @Mutation("anyone", () => Boolean, "Ends the browser session.")
  async signOut(@Ctx() context: Context): Promise<boolean> {
    await endSession(context);
    return true;
  }

  @Mutation("anyone", () => Me, "Makes the account or sets its password, and signs in.")
  async acceptInvitation(
    @Ctx() context: Context,
    @Arg("input", () => AcceptInvitationInput, "The link's token and the account.") input: AcceptInvitationInput,
  ): Promise<Actor> {
    return startSession(context, await acceptInvitation(context.lab.db, input));
  }

  @Mutation(EVERY_ROLE, () => Me, "Sets the caller's password and ends their other sessions.")
  async changePassword(
    @Ctx() context: SignedIn,
    @Arg("current", () => String, "The password until now.") current: string,
    @Arg("password", () => String, "At least 10 characters.") password: string,
  ): Promise<Actor> {
    const { email } = found(await context.loaders.byId(User, context.actor.userId), "account");
    const user = await checkPassword(context, email, current);
    return startSession(context, await changePassword(context.lab.db, user, password));
  }
}
