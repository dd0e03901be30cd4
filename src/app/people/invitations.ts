/** A link with which somebody chooses their password. It works once, and expires. */
import { MonitorError } from "../../core/errors.ts";
import type { Person } from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { dropPasses, findPass, newPassValue, type Pass, passesOf, putPass } from "./passes.ts";

const INVITATION_MS = 7 * 86_400_000;

/** It is shown once, to whoever made it. */
export interface Invitation {
  link: string;
  expires_at: string;
}

/** Invites somebody to the app at `appUrl`, in the place of any earlier invitation. */
export function invite(context: Context, tx: Writer, name: string, appUrl: string): Invitation {
  const { person: maker, through } = context.caller, now = context.now();
  const value = newPassValue(), expires_at = now + INVITATION_MS;
  dropPasses(tx, "invitation", name);
  putPass(tx, { kind: "invitation", value }, { person: name, made_at: now, expires_at, maker, through });
  tx.append({ type: "access_changed", watch: null, data: { name, change: "invited" } });
  // A browser does not send what follows the #, so no proxy's log holds it.
  return { link: `${appUrl}join#${value}`, expires_at: isoTime(expires_at) };
}

/** Ends some open invitations, and gives whose they were. Their maker has seen each link, and could use it. */
export function endInvitations(tx: Writer, which: (invitation: Pass) => boolean): string[] {
  const names = tx.people.all().map(({ name }) => name)
    .filter((name) => passesOf(tx, "invitation", name).some(which));
  for (const name of names) dropPasses(tx, "invitation", name);
  return names;
}

/** Whom an invitation is for. Throws unless it still works. */
export function invitedBy(tx: Reader, value: string, now: number): Person {
  const name = findPass(tx, { kind: "invitation", value }, now)?.person;
  const person = name === undefined ? undefined : tx.people.byName(name);
  if (person) return person;
  throw new MonitorError(
    "unauthorized",
    "This invitation has been used, has expired, or was replaced or withdrawn. Ask an admin for a new one.",
  );
}
