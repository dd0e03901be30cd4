/** Somebody with an account, as the log knows them. Nothing that proves who they are is in the log. */

export const ROLES = ["admin", "member", "viewer"] as const;

export type Role = typeof ROLES[number];

/** Their name is also the name of their review state. */
export interface Person {
  name: string;
  role: Role;
}

/** Words, or a mail address as a sign-in proxy gives it. */
export const PERSON_NAME = /^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_.@+' -]{0,62}[\p{L}\p{M}\p{N}_])?$/u;

/** The reader of whoever gives no name. */
export const DEFAULT_CONSUMER = "default";

/** What is the same in all spellings of a name that a reader would take for one. */
export function personKey(name: string): string {
  return name.normalize("NFKC").replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, "").trim().toLowerCase();
}

/** The name in an event's origin. */
export function whoIs(origin: string): string {
  const [frontEnd, name] = origin.split(/:(.*)/s);
  if (origin === "web:anonymous") return "Somebody";
  return frontEnd === "mcp" ? `${name} (an agent)` : name ?? origin;
}
