/** Browsers that have signed in. They are kept in the store, so they outlast a restart and any process can end them. */
import type { Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { Keys } from "../serving/token.ts";
import {
  dropPass,
  dropPasses,
  findPass,
  hasExpired,
  newPassValue,
  type Pass,
  passesOf,
  putPass,
  type Shown,
} from "./passes.ts";

const DAY = 86_400_000;
/** A session ends when it has not been used for the first, and in any case after the second. */
const IDLE_MS = 30 * DAY;
export const LONGEST_SESSION_MS = 365 * DAY;
/** For each person. A script that signs in again and again pushes out only those that were used longest ago. */
const MAX_SESSIONS = 100;

/** One server's sessions. Another token ends them all, and none opens a server that has other keys. */
export class Sessions {
  readonly #key: string;
  /** Those that the server's token opened while the store could not be written. They end with the process. */
  readonly #unstored = new Map<string, Pass>();
  readonly #extending = new Set<string>();

  constructor({ salt, token }: Keys) {
    this.#key = `${salt} ${token}`;
  }

  /** Opens a session, and gives its cookie's value. */
  open(tx: Writer, now: number, person?: string): string {
    const value = newPassValue();
    const live = passesOf(tx, "session", person).filter((pass) => !hasExpired(pass, now))
      .sort((a, b) => b.expires_at! - a.expires_at!);
    dropPasses(tx, "session", person, live.slice(0, MAX_SESSIONS - 1).map(({ id }) => id));
    putPass(tx, this.#shown(value), { person, made_at: now, expires_at: now + IDLE_MS });
    return value;
  }

  /** As `open`, for whoever has the server's token. They can look even at a store that cannot be written. */
  openForToken(context: Context): Promise<string> {
    const now = context.now();
    return context.write((tx) => this.open(tx, now)).catch(() => {
      const value = newPassValue();
      this.#unstored.set(value, { made_at: now, expires_at: now + IDLE_MS });
      return value;
    });
  }

  /** The session of a cookie, which this use extends. */
  use(context: Context, value: string): Pass | undefined {
    const now = context.now(), unstored = this.#unstored.get(value);
    if (unstored) return hasExpired(unstored, now) ? undefined : unstored;
    const pass = context.read((tx) => findPass(tx, this.#shown(value), now));
    if (!pass) return undefined;
    const expires_at = Math.min(now + IDLE_MS, pass.made_at + LONGEST_SESSION_MS);
    if (expires_at - pass.expires_at! > DAY) this.#extend(context, value, { ...pass, expires_at });
    return pass;
  }

  async end(context: Context, value: string): Promise<void> {
    if (this.#unstored.delete(value) || !context.read((tx) => findPass(tx, this.#shown(value), 0))) return;
    await context.write((tx) => dropPass(tx, this.#shown(value)));
  }

  /** No request waits for this. If it fails, a later one tries again. */
  #extend(context: Context, value: string, pass: Pass): void {
    if (this.#extending.has(value)) return;
    this.#extending.add(value);
    const shown = this.#shown(value);
    // It may have been ended during the wait for the lock.
    context.write((tx) => findPass(tx, shown, context.now()) && putPass(tx, shown, pass))
      .catch(() => {}).finally(() => this.#extending.delete(value));
  }

  #shown(value: string): Shown {
    return { kind: "session", value, key: this.#key };
  }
}
