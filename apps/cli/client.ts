import { InputError } from "../../core/input-error.ts";
import type { SourceFile } from "../../formats/source-file.ts";

interface GraphQLResponse<Data> {
  data?: Data;
  errors?: { message: string }[];
}

export class Client {
  constructor(
    readonly url: string,
    private readonly token: string,
    /** Whether the server was started for this command alone. */
    readonly isTemporary = false,
  ) {}

  /** The whole response, errors and all. */
  send<Data>(query: string, variables?: object): Promise<GraphQLResponse<Data>> {
    return this.post("/graphql", JSON.stringify({ query, variables }), "application/json");
  }

  async query<Data>(query: string, variables?: object): Promise<Data> {
    const { data, errors } = await this.send<Data>(query, variables);
    if (errors || !data) throw new InputError(errors?.[0].message ?? `${this.url} sent no data.`);
    return data;
  }

  /** `kind` is the query that finds one thing by its id. */
  async read<Fields>(kind: string, id: string, fields: string): Promise<Fields> {
    const query = `query ($id: ID!) { found: ${kind}(id: $id) { ${fields} } }`;
    const { found } = await this.query<{ found: Fields | null }>(query, { id });
    if (!found) throw new InputError(`There is no such ${kind.replace(/[A-Z]/g, " $&").toLowerCase()}.`);
    return found;
  }

  async cancel(kind: string, id: string): Promise<void> {
    await this.query(`mutation ($id: ID!) { cancel${kind[0].toUpperCase()}${kind.slice(1)}(id: $id) { id } }`, { id });
  }

  async uploadAll(files: SourceFile[]): Promise<string[]> {
    const ids: string[] = [];
    for (const file of files) ids.push(await this.upload(file));
    return ids;
  }

  async upload({ name, open }: SourceFile): Promise<string> {
    const route = `/files?${new URLSearchParams({ name })}`;
    const { id, error } = await this.post<{ id?: string; error?: string }>(route, open(), "application/octet-stream");
    if (!id) throw new InputError(`${name}: ${error}`);
    return id;
  }

  download(route: string): Promise<AsyncIterable<Uint8Array>> {
    return this.exchange(route, {}, async (response) => {
      if (response.ok && response.body) return response.body;
      throw new InputError(((await response.json()) as { error: string }).error);
    });
  }

  private post<Answer>(route: string, body: string | AsyncIterable<Uint8Array>, type: string): Promise<Answer> {
    const init = { method: "POST", headers: { "Content-Type": type }, body, duplex: "half" } as const;
    return this.exchange(route, init, (response) => response.json() as Promise<Answer>);
  }

  private async exchange<Answer>(
    route: string,
    init: RequestInit,
    read: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    const headers = { ...init.headers, Authorization: `Bearer ${this.token}` };
    try {
      // Where it may have to follow a redirect, fetch keeps a copy of the whole body.
      return await read(await fetch(this.url + route, { ...init, headers, redirect: "error", window: null }));
    } catch (error) {
      if (error instanceof InputError) throw error;
      const { cause, message } = error as Error;
      throw new InputError(
        `No answer from a StudentSim Lab at ${this.url}: ${cause instanceof Error ? cause.message : message}`,
      );
    }
  }
}
