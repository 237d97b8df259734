import type { DataSourceOptions } from "typeorm";

/** What differs between embedded PGlite and a PostgreSQL server. */
export interface Backend {
  options: Omit<Extract<DataSourceOptions, { type: "postgres" }>, "type">;
  isEmbedded: boolean;
  close(): Promise<void>;
}
