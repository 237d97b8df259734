import type { EntityManager } from "typeorm";

export interface Table {
  name: string;
  /** By column, in the table's order. */
  types: Record<string, string>;
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** From the database and not the entities, which know only today's tables. Generated columns are left out. */
export function tablesIn(db: EntityManager): Promise<Table[]> {
  return db.sql`
    SELECT relname AS name, json_object_agg(attname, format_type(atttypid, atttypmod) ORDER BY attnum) AS types
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`;
}

/** Every value travels in PostgreSQL's own text form. With these it is exact, and the same on every server. */
export async function printValuesExactly(db: EntityManager): Promise<void> {
  const settings = ["TimeZone = 'UTC'", "DateStyle = 'ISO'", "extra_float_digits = 3", "bytea_output = 'hex'"];
  for (const setting of settings) await db.query(`SET LOCAL ${setting}`);
}
