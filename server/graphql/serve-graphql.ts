import type { IncomingMessage, Server } from "node:http";
import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import type { RequestHandler } from "express";
import { type ExecutionArgs, GraphQLError, type GraphQLSchema, getOperationAST, parse, validate } from "graphql";
import type { Disposable, SubscribePayload } from "graphql-ws";
import { useServer as serveOverWebSocket } from "graphql-ws/use/ws";
import { WebSocketServer } from "ws";
import { auditMutations } from "../audit/audit-mutations.ts";
import { isTrusted } from "../http/trust.ts";
import type { Lab } from "../lab.ts";
import { bearerSecret, requireRole, secretOf } from "../users/authentication.ts";
import { READERS } from "../users/role.ts";
import { type Context, createContext } from "./context.ts";
import { Refusal } from "./errors.ts";
import { checkLimits, MAX_REQUEST_BYTES, PARSE_OPTIONS } from "./limits.ts";
import { asRefusal, presentError } from "./present-error.ts";

const limits: ApolloServerPlugin<Context> = {
  requestDidStart: async () => ({
    didResolveOperation: async ({ schema, document, request }) => {
      try {
        checkLimits(schema, document, request.variables);
      } catch (error) {
        const { message, extensions } = asRefusal(error);
        throw new GraphQLError(message, { extensions: { ...extensions, http: { status: 400 } } });
      }
    },
  }),
};

export async function graphqlOverHttp(lab: Lab, schema: GraphQLSchema): Promise<RequestHandler> {
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: PARSE_OPTIONS,
    formatError: presentError,
    plugins: [
      limits,
      auditMutations,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      // An APOLLO_KEY in the environment would otherwise switch these on.
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
  });
  await apollo.start();
  return expressMiddleware(apollo, { context: ({ req, res }) => createContext(lab, secretOf(lab, req), res) });
}

export function subscriptionsOverWebSocket(lab: Lab, schema: GraphQLSchema, server: Server): Disposable {
  async function prepare(
    request: IncomingMessage,
    authorization: unknown,
    { query, variables, operationName }: SubscribePayload,
  ): Promise<ExecutionArgs | readonly GraphQLError[]> {
    const contextValue = await createContext(lab, bearerSecret(authorization) ?? secretOf(lab, request));
    requireRole(contextValue.actor, READERS);
    const document = parse(query, PARSE_OPTIONS);
    const errors = validate(schema, document);
    if (errors.length > 0) return errors;
    if (getOperationAST(document, operationName)?.operation !== "subscription") {
      throw new Refusal("BAD_REQUEST", "The WebSocket carries subscriptions only. POST other operations.");
    }
    checkLimits(schema, document, variables ?? undefined);
    return { schema, document, operationName, variableValues: variables, contextValue };
  }

  const sockets = new WebSocketServer({
    server,
    path: "/graphql",
    maxPayload: MAX_REQUEST_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }) => isTrusted(lab.address, req),
  });
  return serveOverWebSocket(
    {
      onSubscribe: ({ extra, connectionParams }, _id, payload) =>
        prepare(extra.request, connectionParams?.authorization ?? connectionParams?.Authorization, payload).catch(
          (error) => [error instanceof GraphQLError ? error : asRefusal(error)],
        ),
      onNext: (_connection, _id, _payload, _args, { data, errors }) => ({
        data,
        ...(errors && { errors: errors.map((error) => presentError(error.toJSON(), error)) }),
      }),
    },
    sockets,
  );
}
