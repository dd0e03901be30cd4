/**
 * Bodies by their SHA-256, each either whole or as a delta in a pack. What is put is whole, and becomes a delta only
 * when it is folded into a later one. So a current version rests on no delta, and a pack rests only on a whole body:
 * damage to a pack costs no more than its own versions.
 */
import { Buffer } from "node:buffer";
import { MonitorError } from "../../core/errors.ts";
import { sha256 } from "../../util/hash.ts";
import type { Db } from "../db.ts";
import { Compressor, decompress, isCompressed } from "./compression.ts";
import { applyDelta, deltaOf } from "./delta.ts";
import { deltasIn, type Link, type Pack, Packs, type ShelfName } from "./packs.ts";

/** A pack is full at either of these. The first bounds a chain, and the second the work of adding to it. */
export const PACK_LENGTH = 100;
const PACK_BYTES = 48 * 1024;
/** After this many full packs on one body, another body stays whole. */
const PACKS_ON_A_BASE = 10;
/** Bodies up to this size stay in memory: so many whole ones, and those of the last pack that was read. */
const MAX_REMEMBERED_BYTES = 256 * 1024, RECENT_BODIES = 64;

/** A pack as far as it has been read. `bodies` starts with its base. */
interface Opened {
  stored: Uint8Array[];
  deltas: Buffer[];
  bodies: (Buffer | undefined)[];
}

/** The texts, or the files. */
export class Shelf {
  static readonly #all = new WeakMap<Db, Record<ShelfName, Shelf>>();
  readonly #packs: Packs;
  readonly #compressor = new Compressor();
  /** The whole bodies that were last put or read, each with the bytes that it stands for. */
  readonly #recent = new Map<string, { stored: Uint8Array; body: Buffer }>();
  #opened?: Opened;

  /** A connection has one of each, so that a fold finds in memory what its check has just read and put. */
  static of(db: Db, table: ShelfName): Shelf {
    const both = () => ({ snapshots: new Shelf(db, "snapshots"), files: new Shelf(db, "files") });
    return Shelf.#all.getOrInsertComputed(db, both)[table];
  }

  private constructor(private readonly db: Db, private readonly table: ShelfName) {
    this.#packs = new Packs(db, table, this.#compressor);
  }

  has(id: string): boolean {
    if (this.isWhole(id)) return true;
    const pack = this.#packs.holding(id);
    return pack !== undefined && this.isWhole(pack.base);
  }

  isWhole(id: string): boolean {
    return this.db.get(`SELECT 1 FROM ${this.table} WHERE id = ?`, id) !== undefined;
  }

  /** Whether it is whole, and is not to stay so as the base of full packs. */
  isFoldable(id: string): boolean {
    return this.isWhole(id) && !isFull(this.#packs.builtOn(id));
  }

  /** A body that does not match its id counts as missing. */
  get(id: string): Buffer | undefined {
    const stored = this.#stored(id), recent = this.#recent.get(id);
    if (!stored) {
      const pack = this.#packs.holding(id);
      return pack && checked(id, () => this.#unpack(pack, id));
    }
    if (recent && Buffer.compare(recent.stored, stored) === 0) return recent.body;
    const body = checked(id, () => decompress(stored));
    this.#remember(id, stored, body);
    return body;
  }

  count(): number {
    return this.db.value<number>(`SELECT count(*) FROM ${this.table}`)! + this.#packs.count();
  }

  /** Stores a body whole. */
  put(id: string, body: Uint8Array, { compress = true } = {}): void {
    const stored = compress || isCompressed(body) ? this.#compressor.compress(body) : body;
    this.db.run(`INSERT OR REPLACE INTO ${this.table} VALUES (?, ?)`, id, stored);
    this.#takeOutOfPacks([id]);
    this.#remember(id, stored, Buffer.from(body));
  }

  /** Makes a whole body a delta, at the head of the packs that rest on it, unless those are full or damaged. */
  fold(watch: number, id: string, later: string): void {
    const packs = this.#packs.builtOn(id);
    if (isFull(packs)) return;
    const links = packs.flatMap((pack) => this.#packs.links(pack));
    const body = this.get(id), base = this.get(later);
    if (!body || !base || links.some(({ delta }) => !delta)) return;
    let head = { id, from: later, delta: deltaOf(base, body) };
    if (isFull([...packs, { ids: [id], bytes: 0 }])) head = this.#fromOlderBase(watch, head, body) ?? head;
    this.#packs.replace(packs, { watch, base: head.from }, this.#chain(head.from, [head, ...links]));
    this.#deleteWhole(id);
  }

  /** Deletes bodies, and first builds on something else whatever was built on them. */
  delete(ids: readonly string[]): void {
    this.#takeOutOfPacks(ids);
    for (const id of ids) {
      const packs = this.#packs.builtOn(id);
      const heir = packs.flatMap((pack) => pack.ids).find((one) => this.get(one));
      if (heir) this.put(heir, this.get(heir)!);
      for (const pack of this.#packs.builtOn(id)) {
        const links = heir ? this.#chain(heir, this.#packs.links(pack)) : [];
        this.#packs.replace([pack], { ...pack, base: heir ?? id }, links);
      }
      this.#deleteWhole(id);
    }
  }

  /** The ids of the stored bodies that do not match them. */
  *altered(): Generator<string> {
    const sql = `SELECT id FROM ${this.table} WHERE id > ? ORDER BY id LIMIT 1000`;
    for (let last = "", page; (page = this.db.all<{ id: string }>(sql, last)).length > 0;) {
      for (const { id } of page) if (!this.get(id)) yield id;
      last = page.at(-1)!.id;
    }
    for (const pack of this.#packs.all()) {
      for (const id of pack.ids) if (!checked(id, () => this.#unpack(pack, id))) yield id;
    }
  }

  /** A full pack shares the base of the watch's earlier ones, while that has room and is much like it. */
  #fromOlderBase(watch: number, { id, from }: Link, body: Buffer): Required<Link> | undefined {
    const older = this.#packs.latestOf(watch, 4).find(({ base }) => base !== id && base !== from)?.base;
    const base = older && this.#packs.builtOn(older).length < PACKS_ON_A_BASE && this.get(older);
    const delta = base && deltaOf(base, body);
    return delta && delta.length < body.length / 2 ? { id, from: older, delta } : undefined;
  }

  #takeOutOfPacks(ids: readonly string[]): void {
    const leaving = new Set(ids);
    for (const id of ids) {
      const pack = this.#packs.holding(id);
      if (!pack) continue;
      const staying = this.#packs.links(pack).filter((link) => !leaving.has(link.id));
      this.#packs.replace([pack], pack, this.#chain(pack.base, staying));
    }
  }

  /** Makes a new delta for each link that now follows another body. One that is too damaged for that is left out. */
  #chain(base: string, links: Link[]): Required<Link>[] {
    const chain: Required<Link>[] = [];
    for (const link of links) {
      const { id } = link, from = chain.at(-1)?.id ?? base;
      const delta = link.from === from ? link.delta : this.#deltaBetween(from, id);
      if (delta) chain.push({ id, from, delta });
    }
    return chain;
  }

  #deltaBetween(from: string, to: string): Buffer | undefined {
    const base = this.get(from) ?? Buffer.alloc(0), body = this.get(to);
    return body && deltaOf(base, body);
  }

  /** Throws if the pack or its base is damaged or missing. */
  #unpack(pack: Pack, id: string): Buffer {
    const stored = [this.#stored(pack.base)!, this.#packs.body(pack)];
    if (!this.#opened?.stored.every((bytes, i) => Buffer.compare(bytes, stored[i]!) === 0)) {
      this.#opened = { stored, deltas: deltasIn(stored[1]!), bodies: [decompress(stored[0]!)] };
    }
    const { deltas, bodies } = this.#opened, place = pack.ids.indexOf(id) + 1;
    for (let at = bodies.findLastIndex((body, i) => body && i <= place); at < place; at++) {
      bodies[at + 1] = applyDelta(bodies[at]!, deltas[at]!);
      if (at > 0 && bodies[at]!.length > MAX_REMEMBERED_BYTES) bodies[at] = undefined;
    }
    return bodies[place]!;
  }

  #remember(id: string, stored: Uint8Array, body: Buffer | undefined): void {
    if (body && body.length <= MAX_REMEMBERED_BYTES) this.#recent.set(id, { stored, body });
    if (this.#recent.size > RECENT_BODIES) this.#recent.delete(this.#recent.keys().next().value!);
  }

  #stored(id: string): Uint8Array | undefined {
    return this.db.value(`SELECT body FROM ${this.table} WHERE id = ?`, id);
  }

  #deleteWhole(id: string): void {
    this.db.run(`DELETE FROM ${this.table} WHERE id = ?`, id);
  }
}

function isFull(packs: Pick<Pack, "ids" | "bytes">[]): boolean {
  return packs.reduce((sum, { ids }) => sum + ids.length, 0) >= PACK_LENGTH ||
    packs.reduce((sum, { bytes }) => sum + bytes, 0) >= PACK_BYTES;
}

function checked(id: string, read: () => Buffer | undefined): Buffer | undefined {
  try {
    const body = read();
    return body && sha256(body) === id ? body : undefined;
  } catch (error) {
    // The database's own trouble is no damage to one body.
    if (error instanceof MonitorError) throw error;
    return undefined;
  }
}
