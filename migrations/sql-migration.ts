import type { MigrationInterface, QueryRunner } from "typeorm";

/** The columns of server/database/row.ts. Released migrations use this, so it can never change. */
export const ROW = `id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  serial bigserial NOT NULL,
  "createdAt" timestamptz NOT NULL DEFAULT now()`;

/** TypeORM orders migrations by the timestamp, in milliseconds, that `name` ends with. */
export function sqlMigration(name: string, sql: string): new () => MigrationInterface {
  return class {
    readonly name = name;

    up(runner: QueryRunner): Promise<void> {
      return runner.query(sql);
    }

    down(): never {
      throw new Error("Migrations only go forward. To go back, restore a backup.");
    }
  };
}
