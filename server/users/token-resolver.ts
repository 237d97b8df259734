import type { Connection } from "../graphql/connection.ts";
import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  ID,
  IdArg,
  Int,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, defineList, type ListArgs, search } from "../graphql/list.ts";
import { READERS, Role } from "./role.ts";
import { Token } from "./token.ts";
import { createApiToken, revokeApiToken, tokensManagedBy } from "./token-service.ts";
import { User } from "./user.ts";

const tokens = defineList(Token, {
  filters: { search: search(["item.name"], "name") },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

@ObjectType("A new API token, with the only copy of its secret.")
class IssuedToken {
  @Field(() => String, "What follows `Authorization: Bearer`.")
  secret!: string;

  @Field(() => Token, "The token.")
  token!: Token;
}

@Resolver(() => Token)
export class TokenResolver {
  @Query(READERS, () => tokens.Connection, "The caller's API tokens; for a lead, everyone's.")
  apiTokens(@Ctx() context: SignedIn, @Args(() => tokens.Args) args: ListArgs): Promise<Connection<Token>> {
    return tokens.page(context, args, tokensManagedBy(context.actor));
  }

  @FieldResolver(() => User, "Who made it. Null if it was made on the command line.", NULLABLE)
  owner(@Root() token: Token, @Ctx() { loaders }: Context): Promise<User | null> {
    return loaders.byId(User, token.userId);
  }

  @Mutation(READERS, () => IssuedToken, "Makes an API token.")
  createApiToken(
    @Ctx() { lab, actor }: SignedIn,
    @Arg("name", () => String, "What it is for.") name: string,
    @Arg("role", () => Role, "The caller's own unless given. Only leads may give another.", NULLABLE) role?: Role,
    @Arg("expiresInDays", () => Int, "Without this it works until revoked.", NULLABLE) expiresInDays?: number,
  ): Promise<IssuedToken> {
    return createApiToken(lab.db, actor, { name, role, expiresInDays });
  }

  @Mutation(READERS, () => ID, "Stops an API token from working, and returns its id.")
  async revokeApiToken(@Ctx() { lab, actor }: SignedIn, @IdArg("token") id: string): Promise<string> {
    await revokeApiToken(lab.db, actor, id);
    return id;
  }
}
