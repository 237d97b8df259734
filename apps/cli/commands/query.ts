import { text } from "node:stream/consumers";
import { Command, InvalidArgumentError } from "commander";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";

function jsonObject(source: string): object {
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

export const queryCommand = connectable(new Command("query"))
  .description("send a GraphQL operation and print the response")
  .argument("[operation]", "read from standard input unless given")
  .option("--variables <json>", "its variables", jsonObject)
  .action(async (operation: string | undefined, options: ConnectOptions & { variables?: object }) => {
    const query = operation ?? (await text(process.stdin));
    const response = await withServer(options, (client) => client.send(query, options.variables));
    console.log(JSON.stringify(response, null, 2));
    if (response.errors) process.exitCode = 1;
  });
