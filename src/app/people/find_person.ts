import { MonitorError } from "../../core/errors.ts";
import { type Person, PERSON_NAME } from "../../core/recorded/person.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";

/** The person of a name in any spelling. */
export function requirePerson({ people }: Reader, name: string): Person {
  const person = people.byName(name);
  if (person) return person;
  // What is no name is not repeated, since it may be a password.
  throw new MonitorError(
    "unknown_person",
    `Nobody has an account with ${PERSON_NAME.test(name) ? `the name "${name}"` : "that name"}.`,
  );
}

/** The person of a name in any spelling, if they have an account. */
export function findPerson(context: Context, name: string | undefined): Person | undefined {
  return name === undefined ? undefined : context.read((tx) => tx.people.byName(name));
}

/** Whether a name is an account's, or was. */
export function isAccountName(context: Context, name: string): boolean {
  return context.read((tx) => tx.people.spellingOf(name)) !== undefined;
}

/** Whether anybody has ever had an account. */
export function hasAccounts(context: Context): boolean {
  return context.read((tx) => tx.people.exist());
}
