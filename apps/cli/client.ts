import { InputError } from "../../core/input-error.ts";
import type { SourceFile } from "../../formats/source-file.ts";

export interface GraphQLResponse<Data> {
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

  async upload({ name, open }: SourceFile): Promise<string> {
    const route = `/files?${new URLSearchParams({ name })}`;
    const { id, error } = await this.post<{ id?: string; error?: string }>(route, open(), "application/octet-stream");
    if (!id) throw new InputError(`${name}: ${error}`);
    return id;
  }

  private async post<Answer>(route: string, body: string | AsyncIterable<Uint8Array>, type: string): Promise<Answer> {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": type };
    try {
      // Where it may have to follow a redirect, fetch keeps a copy of the whole body.
      const response = await fetch(this.url + route, {
        method: "POST",
        headers,
        body,
        duplex: "half",
        redirect: "error",
        window: null,
      });
      return (await response.json()) as Answer;
    } catch (error) {
      const { cause, message } = error as Error;
      throw new InputError(
        `No answer from a StudentSim Lab at ${this.url}: ${cause instanceof Error ? cause.message : message}`,
      );
    }
  }
}
