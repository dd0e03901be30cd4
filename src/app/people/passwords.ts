/** Passwords, of which the store keeps only an scrypt hash, among its secrets. */
import { Buffer } from "node:buffer";
import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { usageError } from "../../core/errors.ts";
import { OWNERS, type Reader, type Writer } from "../../store/store.ts";
import { dropPasses } from "./passes.ts";

const MIN_PASSWORD_CHARS = 8;
const MAX_PASSWORD_CHARS = 1_000, KEY_BYTES = 32;

interface Cost {
  N: number;
  r: number;
  p: number;
}

/** It is stored with each hash, so that it can be raised. This one takes 32 MiB. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };

/** One hash at a time, so that a flood of guesses takes one core and no more memory. */
let queue: Promise<unknown> = Promise.resolve();

/** The form in which a new password is stored. Throws if it is too short or too long. */
export async function hashPassword(password: string): Promise<string> {
  if (password.length > MAX_PASSWORD_CHARS || [...password].length < MIN_PASSWORD_CHARS) {
    throw usageError(`A password has ${MIN_PASSWORD_CHARS} to ${MAX_PASSWORD_CHARS} characters.`);
  }
  const salt = randomBytes(16).toString("base64");
  return JSON.stringify({ cost: COST, salt, key: (await derive(password, salt, COST)).toString("base64") });
}

/** With no hash it takes as long, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | undefined): Promise<boolean> {
  const { cost = COST, salt = "", key } = JSON.parse(hash ?? "{}");
  const derived = await derive(password, salt, cost);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "base64"));
}

/** The hash of somebody's password, if they have one. */
export function hashOf({ secrets }: Reader, name: string): string | undefined {
  return secrets.ownedBy(OWNERS.access("password", name));
}

/** Replaces a password, which ends the person's sessions and their invitation. Without `hash` it leaves none. */
export function storePassword(tx: Writer, name: string, hash?: string): void {
  tx.secrets.drop(
    OWNERS.access("password", name),
    hash ? [tx.secrets.put(OWNERS.access("password", name), hash)] : [],
  );
  dropPasses(tx, "session", name);
  dropPasses(tx, "invitation", name);
  if (hash) tx.append({ type: "access_changed", watch: null, data: { name, change: "password_set" } });
}

function derive(password: string, salt: string, cost: Cost): Promise<Buffer> {
  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  queue = queue.then(() => {
    // Keyboards differ in how they compose an accent.
    scrypt(
      password.normalize("NFKC"),
      salt,
      KEY_BYTES,
      options,
      (error, key) => error ? reject(error) : resolve(key),
    );
    return promise;
  }).catch(reject);
  return promise;
}
