import { expect, it } from "vitest";
import { Api } from "../support/api.ts";
import { importText } from "../support/experiments.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";

const ACCEPT = "mutation ($input: AcceptInvitationInput!) { acceptInvitation(input: $input) { role user { id } } }";
const SIGN_IN =
  "mutation ($email: String!, $password: String!) { signIn(email: $email, password: $password) { name } }";
const password = "a long enough password";
const tokenIn = (link: string): string => link.split("#")[1];

describeOnBothDatabases("accounts and access", { args: ["--slots", "0"] }, (lab) => {
  async function join(role: string, email: string): Promise<{ browser: Api; id: string }> {
    const { inviteUser } = await lab().lead.query("mutation ($role: Role!) { inviteUser(role: $role) { url } }", {
      role,
    });
    const browser = lab().anonymous;
    const joined = await browser.query(ACCEPT, {
      input: { token: tokenIn(inviteUser.url), name: email, email, password },
    });
    return { browser, id: joined.acceptInvitation.user.id };
  }

  it("makes one first lead from the printed link, however many use it at once", async () => {
    const input = { token: tokenIn(lab().joinUrl), name: "Ada", email: "Ada@Lab.example", password };
    expect(await lab().anonymous.refusal(ACCEPT, { input: { ...input, email: "ada" } })).toMatchObject({
      field: "email",
    });
    const answers = await Promise.all([1, 2, 3].map(() => lab().anonymous.send(ACCEPT, { input })));
    expect(
      answers.map(({ data, errors }) => data?.acceptInvitation.role ?? errors?.[0].extensions.code).sort(),
    ).toEqual(["LEAD", "NOT_FOUND", "NOT_FOUND"]);
    const { users } = await lab().lead.query("{ users { nodes { id } } }");
    expect(await lab().lead.refusal("mutation ($id: ID!) { removeUser(id: $id) }", users.nodes[0])).toMatchObject({
      code: "CONFLICT",
    });
  });

  it("signs in and out, and a session that has ended is worthless", async () => {
    const browser = lab().anonymous;
    await browser.query(SIGN_IN, { email: " ada@lab.EXAMPLE", password });
    const { cookie } = browser;
    expect(await browser.query("{ me { name } }")).toEqual({ me: { name: "Ada" } });
    await browser.query("mutation { signOut }");
    expect(await Object.assign(browser, { cookie }).query("{ me { name } }")).toEqual({ me: null });
  });

  it("stops a run of wrong passwords", async () => {
    await join("VIEWER", "guessed@lab.example");
    const attempt = (guess: string) =>
      lab().anonymous.refusal(SIGN_IN, { email: "guessed@lab.example", password: guess });
    const refusals = await Promise.all(Array.from({ length: 14 }, (_, index) => attempt(`guess ${index}`)));
    expect(refusals.filter(({ code }) => code === "RATE_LIMITED")).toHaveLength(4);
    expect(await attempt(password)).toMatchObject({ code: "RATE_LIMITED" });
  });

  it("ends old sessions when a password is reset", async () => {
    const { browser, id } = await join("VIEWER", "forgetful@lab.example");
    const { resetPassword } = await lab().lead.query("mutation ($id: ID!) { resetPassword(id: $id) { url } }", { id });
    await lab().anonymous.query(ACCEPT, {
      input: { token: tokenIn(resetPassword.url), password: "another long password" },
    });
    expect(await browser.query("{ me { name } }")).toEqual({ me: null });
    await browser.query(SIGN_IN, { email: "forgetful@lab.example", password: "another long password" });
  });

  it("takes a demoted lead's powers away at once, API tokens included", async () => {
    const { browser, id } = await join("LEAD", "demoted@lab.example");
    const { createApiToken } = await browser.query('mutation { createApiToken(name: "mine") { secret } }');
    await lab().lead.query("mutation ($id: ID!) { setUserRole(id: $id, role: VIEWER) { id } }", { id });
    expect(await browser.refusal('mutation { createApiToken(name: "up", role: LEAD) { secret } }')).toMatchObject({
      code: "FORBIDDEN",
    });
    expect(await new Api(lab().url, createApiToken.secret).query("{ me { role } }")).toEqual({ me: null });
    expect((await browser.query("{ apiTokens { totalCount } }")).apiTokens.totalCount).toBe(0);
  });

  it("ends a subscription whose token is revoked", async () => {
    const { createApiToken } = await lab().lead.query(
      'mutation { createApiToken(name: "brief") { secret token { id } } }',
    );
    const socket = new Api(lab().url, createApiToken.secret).socket();
    const seen: string[] = [];
    const sink = { next: () => seen.push("job"), error: () => seen.push("error"), complete: () => seen.push("end") };
    socket.subscribe({ query: "subscription { jobChanged { id } }" }, sink);
    await expect.poll(() => importText(lab().lead, "a.pgn", "").then(() => seen)).toContain("job");
    await lab().lead.query("mutation ($id: ID!) { revokeApiToken(id: $id) }", createApiToken.token);
    await importText(lab().lead, "a.pgn", "");
    await expect.poll(() => seen.at(-1)).toBe("end");
    await socket.dispose();
  });
});
