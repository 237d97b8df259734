import { Command } from "commander";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { print } from "../output.ts";
import { roleOption, wholeNumber } from "../parsers.ts";

const CREATE = `mutation ($name: String!, $role: Role, $days: Int) {
  createApiToken(name: $name, role: $role, expiresInDays: $days) { secret token { id expiresAt } }
}`;

const create = connectable(new Command("create"))
  .description("print a new API token, for Authorization: Bearer")
  .addOption(roleOption("lead"))
  .option("--name <name>", "what it is for", "Made on the command line")
  .option("--days <n>", "let it expire", wholeNumber(1, 3650))
  .action(async (options: ConnectOptions & { role: string; name: string; days?: number }) => {
    const { name, role, days } = options;
    const variables = { name, role: role.toUpperCase(), days };
    const { createApiToken: made } = await withServer(
      options,
      (client) => client.query<{ createApiToken: { secret: string; token: object } }>(CREATE, variables),
      { makesLab: true },
    );
    print(options.json, { token: made.secret, role, ...made.token }, () => made.secret);
  });

export const tokenCommand = new Command("token").description("manage API tokens").addCommand(create);
