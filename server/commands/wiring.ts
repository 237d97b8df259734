import { commandHandler } from "./command-handler.ts";
import { CommandResolver } from "./command-resolver.ts";
import { CommandRun } from "./command-run.ts";
import { registerHandler } from "./register-adapters.ts";
import { Registration } from "./registration.ts";

export const COMMAND_ENTITIES = [CommandRun, Registration];
export const COMMAND_RESOLVERS = [CommandResolver] as const;
export const COMMAND_HANDLERS = { COMMAND: commandHandler, REGISTER_ADAPTERS: registerHandler };
