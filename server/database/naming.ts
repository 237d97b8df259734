import { DefaultNamingStrategy, type Table } from "typeorm";

/** Names constraints as PostgreSQL would. TypeORM's hashes make migrations and errors hard to read. */
export class ReadableNames extends DefaultNamingStrategy {
  override primaryKeyName(table: Table | string): string {
    return `${this.getTableName(table)}_pkey`;
  }

  override uniqueConstraintName(table: Table | string, columns: string[]): string {
    return [this.getTableName(table), ...columns, "key"].join("_");
  }

  override foreignKeyName(table: Table | string, columns: string[]): string {
    return [this.getTableName(table), ...columns, "fkey"].join("_");
  }

  override indexName(table: Table | string, columns: string[]): string {
    return [this.getTableName(table), ...columns, "idx"].join("_");
  }
}
