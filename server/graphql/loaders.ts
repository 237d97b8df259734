import DataLoader from "dataloader";
import type { EntityManager } from "typeorm";
import { z } from "zod";
import type { Row, RowClass } from "../database/row.ts";
import { Refusal } from "./errors.ts";

/** The cost limit has to guess the length of nested lists. This one counts them. */
const MAX_NESTED_ROWS = 250_000;
const idSchema = z.guid();

/** Batches one operation's lookups, so that a field costs one statement however many parents ask for it. */
export class Loaders {
  private readonly loaders = new Map<string, DataLoader<string, unknown>>();
  private nestedRows = 0;

  constructor(private readonly db: EntityManager) {}

  async byId<Entity extends Row>(entity: RowClass<Entity>, id: string | null): Promise<Entity | null> {
    if (id === null || !idSchema.safeParse(id).success) return null;
    const [row] = await this.matching(entity, "id", id.toLowerCase());
    return row ?? null;
  }

  /** The rows whose `column` holds `id`, oldest first. */
  async allBy<Entity extends Row>(
    entity: RowClass<Entity>,
    column: keyof Entity & string,
    id: string,
  ): Promise<Entity[]> {
    return this.counted(await this.matching(entity, column, id));
  }

  /** As `allBy`, but only some columns, and as plain objects, which is several times as fast. */
  async columnsBy<Entity extends Row, Column extends keyof Entity & string>(
    entity: RowClass<Entity>,
    column: keyof Entity & string,
    id: string,
    columns: readonly Column[],
  ): Promise<Pick<Entity, Column>[]> {
    const select = `SELECT ${[column, ...columns].map((name) => `"${name}"`)} FROM ${this.db.dataSource.getMetadata(entity).tableName}`;
    const fetch = (ids: string[]): Promise<Entity[]> =>
      this.db.query(`${select} WHERE "${column}" = ANY($1) ORDER BY serial`, [ids]);
    return this.counted(await this.grouped(select, id, fetch, (row) => row[column]));
  }

  /** Runs `fetch` once for all the ids that are asked for under `name` in this tick. */
  grouped<Item>(
    name: string,
    id: string,
    fetch: (ids: string[]) => Promise<Item[]>,
    idOf: (item: Item) => unknown,
  ): Promise<Item[]> {
    const batch = async (ids: readonly string[]): Promise<Item[][]> => {
      // Only one batch shares its ids, so a mutation's result never shows what an earlier field read.
      this.loaders.get(name)?.clearAll();
      const groups = new Map<unknown, Item[]>(ids.map((each) => [each, []]));
      for (const item of await fetch([...ids])) groups.get(idOf(item))?.push(item);
      return ids.map((each) => groups.get(each) ?? []);
    };
    const loader = this.loaders.get(name) ?? new DataLoader(batch);
    this.loaders.set(name, loader);
    return loader.load(id) as Promise<Item[]>;
  }

  private counted<Item>(rows: Item[]): Item[] {
    this.nestedRows += rows.length;
    if (this.nestedRows <= MAX_NESTED_ROWS) return rows;
    throw new Refusal("TOO_COSTLY", `Nested lists hold over ${MAX_NESTED_ROWS} rows. Page through a top-level list.`);
  }

  private matching<Entity extends Row>(
    entity: RowClass<Entity>,
    column: keyof Entity & string,
    id: string,
  ): Promise<Entity[]> {
    const fetch = (ids: string[]): Promise<Entity[]> =>
      this.db
        .createQueryBuilder(entity, "item")
        .where(`item.${column} = ANY(:ids)`, { ids })
        .orderBy("item.serial")
        .getMany();
    return this.grouped(`${entity.name}.${column}`, id, fetch, (row) => row[column]);
  }
}
