import { Command } from "commander";
import { InputError } from "../../../core/input-error.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { print, table } from "../output.ts";
import { roleOption } from "../parsers.ts";

interface User {
  id: string;
  name: string;
  email: string;
  role: string;
}

async function findUsers(client: Client, search?: string): Promise<User[]> {
  const query =
    "query ($search: String) { users(filter: { search: $search }, first: 1000) { nodes { id name email role } } }";
  return (await client.query<{ users: { nodes: User[] } }>(query, { search })).users.nodes;
}

/** A server that was started for this command alone is gone by the time that anyone opens its link. */
async function printLink(
  options: ConnectOptions,
  make: (client: Client) => Promise<{ link: { url: string } }>,
): Promise<void> {
  const url = await withServer(options, async (client) => {
    if (client.isTemporary) throw new InputError("A link needs the server's address. Start `serve` first.");
    return (await make(client)).link.url;
  });
  print(options.json, { url }, () => url);
}

const list = connectable(new Command("list"))
  .description("list the accounts")
  .action(async (options: ConnectOptions) => {
    const users = await withServer(options, findUsers);
    print(options.json, { users }, () =>
      table(
        ["Name", "Email", "Role"],
        users.map(({ name, email, role }) => [name, email, role.toLowerCase()]),
      ),
    );
  });

const invite = connectable(new Command("invite"))
  .description("print a one-time link that makes an account")
  .addOption(roleOption("viewer"))
  .action((options: ConnectOptions & { role: string }) =>
    printLink(options, (client) =>
      client.query("mutation ($role: Role!) { link: inviteUser(role: $role) { url } }", {
        role: options.role.toUpperCase(),
      }),
    ),
  );

const resetPassword = connectable(new Command("reset-password"))
  .description("print a one-time link that sets a new password")
  .argument("<email>")
  .action((email: string, options: ConnectOptions) =>
    printLink(options, async (client) => {
      const user = (await findUsers(client, email)).find((each) => each.email === email.toLowerCase());
      if (!user) throw new InputError(`No account has the email ${email}.`);
      return client.query("mutation ($id: ID!) { link: resetPassword(id: $id) { url } }", { id: user.id });
    }),
  );

export const usersCommand = new Command("users")
  .description("manage accounts")
  .addCommand(list, { isDefault: true })
  .addCommand(invite)
  .addCommand(resetPassword);
