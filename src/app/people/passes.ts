/**
 * A pass is a random value that lets its holder in: a session, an invitation or a personal token. The store keeps
 * only its hash, among the secrets, so not even a copy of the store gives one away.
 */
import { createHmac, randomBytes } from "node:crypto";
import { OWNERS, type Reader, type Writer } from "../../store/store.ts";

export type PassKind = "session" | "invitation" | "token";

/** What is known of a pass. */
export interface Pass {
  /** Absent from a session that the server's own token opened. */
  person?: string;
  made_at: number;
  expires_at?: number;
  /** What its maker calls a token. */
  label?: string;
  /** The admin who made an invitation, if it was a person. */
  maker?: string;
  /** The token with which it was made, as a `Caller` names that. */
  through?: string;
}

/** A pass as it is shown at the door. A session is good only with the `key` of the server that opened it. */
export interface Shown {
  kind: PassKind;
  value: string;
  key?: string;
}

/** A value for a new pass. */
export function newPassValue(): string {
  return randomBytes(24).toString("base64url");
}

/** Stores a pass, or what has changed about it. */
export function putPass({ secrets }: Writer, shown: Shown, pass: Pass): void {
  secrets.putBack(idOf(shown), OWNERS.access(shown.kind, pass.person), JSON.stringify(pass));
}

/** The pass with this value, unless it has expired. */
export function findPass({ secrets }: Reader, shown: Shown, now: number): Pass | undefined {
  const pass: Pass | undefined = JSON.parse(secrets.get(idOf(shown)) ?? "null") ?? undefined;
  return pass && !hasExpired(pass, now) ? pass : undefined;
}

export function hasExpired({ expires_at = Infinity }: Pass, now: number): boolean {
  return expires_at <= now;
}

/** Somebody's passes of one kind, oldest first. */
export function passesOf({ secrets }: Reader, kind: PassKind, person?: string): (Pass & { id: string })[] {
  return secrets.allOf(OWNERS.access(kind, person)).map(({ id, value }) => ({ ...JSON.parse(value), id }))
    .sort((a, b) => a.made_at - b.made_at);
}

/** Erases somebody's passes of one kind, except those with these ids. */
export function dropPasses(
  { secrets }: Writer,
  kind: PassKind,
  person?: string,
  except: string[] = [],
): void {
  secrets.drop(OWNERS.access(kind, person), except);
}

/** Erases one pass, if there is such a one. */
export function dropPass({ secrets }: Writer, shown: Shown): void {
  secrets.dropOne(idOf(shown));
}

function idOf({ kind, value, key = "" }: Shown): string {
  return `${kind} ${createHmac("sha256", `${kind} ${key}`).update(value).digest("base64url")}`;
}
