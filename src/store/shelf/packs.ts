/** The rows that hold deltas. A pack is one chain: its first delta is from a whole body, and each other from the last. */
import type { Buffer } from "node:buffer";
import type { Db } from "../db.ts";
import { type Compressor, decompress } from "./compression.ts";
import { joinDeltas, splitDeltas } from "./delta.ts";

/** The table of a shelf's whole bodies. */
export type ShelfName = "snapshots" | "files";

/** A pack, without its deltas. */
export interface Pack {
  id: number;
  /** The watch whose versions it was made for. */
  watch: number;
  base: string;
  ids: string[];
  bytes: number;
}

/** The delta that gives `id` from `from`. Without one, it has yet to be made. */
export interface Link {
  id: string;
  from?: string;
  delta?: Buffer;
}

type Row = Omit<Pack, "ids"> & { ids: string };

/** The length of an id, as it is stored. */
export const ID_BYTES = 32;
const COLUMNS = "id, watch, lower(hex(base)) AS base, lower(hex(ids)) AS ids, length(body) AS bytes";

/** One shelf's packs. `packed` finds them by the start of an id, so that no id is stored twice. */
export class Packs {
  constructor(
    private readonly db: Db,
    private readonly shelf: ShelfName,
    private readonly compressor: Compressor,
  ) {}

  holding(id: string): Pack | undefined {
    return this.#where("id IN (SELECT pack FROM packed WHERE short = unhex(?2))", shortOf(id))
      .find(({ ids }) => ids.includes(id));
  }

  /** Newest first. */
  builtOn(base: string): Pack[] {
    return this.#where("base = unhex(?2) ORDER BY id DESC", base);
  }

  /** Newest first. */
  latestOf(watch: number, limit: number): Pack[] {
    return this.#where("watch = ?2 ORDER BY id DESC LIMIT ?3", watch, limit);
  }

  *all(): Generator<Pack> {
    for (let last = 0, page; (page = this.#where("id > ?2 ORDER BY id LIMIT 100", last)).length > 0;) {
      yield* page;
      last = page.at(-1)!.id;
    }
  }

  /** How many bodies they hold. */
  count(): number {
    const sql = `SELECT sum(length(ids)) / ${ID_BYTES} FROM packs WHERE shelf = ?`;
    return this.db.value<number>(sql, this.shelf) ?? 0;
  }

  body({ id }: Pack): Uint8Array {
    return this.db.value("SELECT body FROM packs WHERE id = ?", id)!;
  }

  /** Those of a damaged pack may lack their deltas. */
  links(pack: Pack): Link[] {
    const deltas = deltasIn(this.body(pack));
    return pack.ids.map((id, i) => ({ id, from: pack.ids[i - 1] ?? pack.base, delta: deltas[i] }));
  }

  /** Puts one chain, which may be empty, in the place of some packs. */
  replace(old: Pack[], { watch, base }: Pick<Pack, "watch" | "base">, links: Required<Link>[]): void {
    const [reused, ...others] = old, shorts = new Set(links.map(({ id }) => shortOf(id)));
    const indexed = new Set(reused?.ids.map(shortOf));
    const unindex = (short: string, { id }: Pack) =>
      this.db.run("DELETE FROM packed WHERE short = unhex(?) AND pack = ?", short, id);
    for (const short of indexed.difference(shorts)) unindex(short, reused!);
    for (const pack of others) pack.ids.forEach((id) => unindex(shortOf(id), pack));
    for (const { id } of links.length > 0 ? others : old) this.db.run("DELETE FROM packs WHERE id = ?", id);
    if (links.length === 0) return;
    const id = this.db.value<number>(
      `INSERT INTO packs VALUES (?1, ?2, ?3, unhex(?4), unhex(?5), ?6)
       ON CONFLICT DO UPDATE SET watch = ?3, base = unhex(?4), ids = unhex(?5), body = ?6 RETURNING id`,
      reused?.id ?? null,
      this.shelf,
      watch,
      base,
      links.map(({ id }) => id).join(""),
      this.compressor.compress(joinDeltas(links.map(({ delta }) => delta))),
    )!;
    for (const short of shorts.difference(indexed)) {
      this.db.run("INSERT OR IGNORE INTO packed VALUES (unhex(?), ?)", short, id);
    }
  }

  #where(condition: string, ...values: (string | number)[]): Pack[] {
    return this.db.all<Row>(
      `SELECT ${COLUMNS} FROM packs WHERE shelf = ?1 AND ${condition}`,
      this.shelf,
      ...values,
    )
      .map((row) => ({ ...row, ids: row.ids.match(/.{64}/g) ?? [] }));
  }
}

/** The deltas in a pack's body, or none if it is too damaged to tell. */
export function deltasIn(body: Uint8Array): Buffer[] {
  try {
    return splitDeltas(decompress(body));
  } catch {
    return [];
  }
}

function shortOf(id: string): string {
  return id.slice(0, 12);
}
