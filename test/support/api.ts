import { type Client, createClient } from "graphql-ws";
import WebSocket from "ws";

// biome-ignore lint/suspicious/noExplicitAny: tests assert the shape of what they read
export type Json = any;

export interface Answer {
  data?: Json;
  errors?: { message: string; extensions: { code: string; field?: string } }[];
}

/** One caller's view of a server. Like a browser, it keeps the cookie that it is given. */
export class Api {
  cookie = "";

  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  private get credentials(): Record<string, string> {
    return this.token ? { Authorization: `Bearer ${this.token}` } : { Cookie: this.cookie };
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const response = await fetch(this.url + path, { ...init, headers: { ...this.credentials, ...init.headers } });
    this.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.cookie;
    return response;
  }

  async send(query: string, variables?: object): Promise<Answer> {
    const headers = { "Content-Type": "application/json" };
    const response = await this.fetch("/graphql", {
      method: "POST",
      headers,
      body: JSON.stringify({ query, variables }),
    });
    return (await response.json()) as Answer;
  }

  /** The data of an operation that must succeed. */
  async query(query: string, variables?: object): Promise<Json> {
    const { data, errors } = await this.send(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  /** The first error of an operation that must fail. */
  async refusal(query: string, variables?: object): Promise<{ message: string; code: string; field?: string }> {
    const { data, errors } = await this.send(query, variables);
    if (!errors) throw new Error(`Expected a refusal, and got ${JSON.stringify(data)}`);
    return { message: errors[0].message, ...errors[0].extensions };
  }

  async upload(name: string, body: string | Uint8Array): Promise<string> {
    const response = await this.fetch(`/files?${new URLSearchParams({ name })}`, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    return ((await response.json()) as { id: string }).id;
  }

  socket(): Client {
    const connectionParams = { authorization: `Bearer ${this.token}` };
    return createClient({
      url: `${this.url.replace("http", "ws")}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams,
      retryAttempts: 0,
    });
  }
}
