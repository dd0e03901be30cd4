/** The two ways in which a person opens a session: with their password, and by choosing one. */
import type { Person } from "../../core/recorded/person.ts";
import type { Context } from "../context.ts";
import { invitedBy } from "./invitations.ts";
import { hashOf, hashPassword, isPassword, storePassword } from "./passwords.ts";
import type { Sessions } from "./sessions.ts";

/** Somebody who has signed in, and the value for their cookie. */
export interface SignedIn {
  person: Person;
  session: string;
}

/** Gives nothing if the name or the password is wrong. */
export async function signIn(
  context: Context,
  sessions: Sessions,
  name: string,
  password: string,
): Promise<SignedIn | undefined> {
  const person = context.read((tx) => tx.people.byName(name));
  const hash = person && context.read((tx) => hashOf(tx, person.name));
  if (!await isPassword(password, hash) || !person) return undefined;
  // The password may have been replaced, or the person removed, while it was being checked.
  return await context.write((tx) =>
    hashOf(tx, person.name) === hash
      ? { person, session: sessions.open(tx, context.now(), person.name) }
      : undefined
  );
}

/** Throws unless the invitation still works. */
export function whoIsInvited(context: Context, invitation: string): Person {
  return context.read((tx) => invitedBy(tx, invitation, context.now()));
}

/** Sets the password of whoever was invited, which uses the invitation up. `context` is theirs. */
export async function acceptInvitation(
  context: Context,
  sessions: Sessions,
  invitation: string,
  password: string,
): Promise<SignedIn> {
  const hash = await hashPassword(password);
  return await context.write((tx) => {
    const now = context.now(), person = invitedBy(tx, invitation, now);
    storePassword(tx, person.name, hash);
    return { person, session: sessions.open(tx, now, person.name) };
  });
}
