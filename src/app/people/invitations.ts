/** A link with which somebody chooses their password. It works once, and expires. */
import { MonitorError } from "../../core/errors.ts";
import type { Person } from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader, Writer } from "../../store/store.ts";
import { dropPasses, findPass, newPassValue, putPass } from "./passes.ts";

const INVITATION_MS = 7 * 86_400_000;

/** It is shown once, to whoever made it. */
export interface Invitation {
  link: string;
  expires_at: string;
}

/** Invites somebody to the app at `appUrl`, in the place of any earlier invitation. */
export function invite(tx: Writer, name: string, appUrl: string, now: number): Invitation {
  const value = newPassValue(), expires_at = now + INVITATION_MS;
  dropPasses(tx, "invitation", name);
  putPass(tx, { kind: "invitation", value }, { person: name, made_at: now, expires_at });
  tx.append({ type: "access_changed", watch: null, data: { name, change: "invited" } });
  // A browser does not send what follows the #, so no proxy's log holds it.
  return { link: `${appUrl}join#${value}`, expires_at: isoTime(expires_at) };
}

/** Whom an invitation is for. Throws unless it still works. */
export function invitedBy(tx: Reader, value: string, now: number): Person {
  const name = findPass(tx, { kind: "invitation", value }, now)?.person;
  const person = name === undefined ? undefined : tx.people.byName(name);
  if (person) return person;
  throw new MonitorError(
    "unauthorized",
    "This invitation has been used, has expired or was replaced. Ask an admin for a new one.",
  );
}
