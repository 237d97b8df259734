import type { Api, Json } from "./api.ts";

/** MLflow's REST API, spoken directly. */
export class Mlflow {
  constructor(private readonly api: Api) {}

  async send(path: string, message: Json): Promise<{ status: number; body: Json }> {
    const url = `/api/2.0/mlflow/${path}`;
    const response = await (path.includes("/get")
      ? this.api.fetch(`${url}?${new URLSearchParams(message)}`)
      : this.api.fetch(url, {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify(message),
        }));
    return { status: response.status, body: await response.json() };
  }

  /** The answer to a request that must succeed. */
  async call(path: string, message: object): Promise<Json> {
    const { status, body } = await this.send(path, message);
    if (status !== 200) throw new Error(`${body.error_code}: ${body.message}`);
    return body;
  }

  async createRun(fields: object = {}): Promise<string> {
    return (await this.call("runs/create", fields)).run.info.run_id;
  }

  async run(run_id: string): Promise<Json> {
    return (await this.call("runs/get", { run_id })).run;
  }

  async history(run_id: string, metric_key: string, options: { max_results?: number } = {}): Promise<Json[]> {
    const pages = [await this.call("metrics/get-history", { run_id, metric_key, ...options })];
    while (pages.at(-1).next_page_token) {
      const page_token = pages.at(-1).next_page_token;
      pages.push(await this.call("metrics/get-history", { run_id, metric_key, ...options, page_token }));
    }
    return pages.flatMap(({ metrics }) => metrics);
  }
}
