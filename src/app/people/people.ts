/** Adding people, changing their roles, inviting them again and removing them. */
import { MonitorError, usageError } from "../../core/errors.ts";
import {
  DEFAULT_CONSUMER,
  nameKey,
  type Person,
  PERSON_NAME,
  type Role,
} from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { dropChannel } from "../delivery/channels.ts";
import { appUrlOf } from "../serving/address.ts";
import { requirePerson } from "./find_person.ts";
import { type Invitation, invite } from "./invitations.ts";
import { dropPasses, hasExpired, passesOf } from "./passes.ts";
import { hashOf, hashPassword, storePassword } from "./passwords.ts";

/** A person as those who manage people are shown them. */
export interface Account extends Person {
  has_password: boolean;
  /** When their open invitation expires. */
  invited_until: string | null;
  /** The names of their own channels, and of their tokens. */
  channels: string[];
  tokens: string[];
  /** Items that are assigned to them, and that they have not reviewed since. */
  assigned_count: number;
}

/** An account that was saved, and the invitation if one was made. */
export interface SavedAccount {
  person: Account;
  invitation?: Invitation;
}

/** How somebody is to get in: with a password, or else by an invitation to the app, at `appUrl` if that is given. */
export interface Entry {
  password?: string;
  appUrl?: string;
}

/** What went with a person. `dropped` counts the notifications that their channels were still owed. */
export interface Removal {
  removed: string;
  channels: string[];
  dropped: number;
  unassigned: number[];
}

/** Where a server listens unless it is told otherwise. */
export const USUAL_URL = "http://127.0.0.1:8470/";
/** The log has these for others. */
const RESERVED = [DEFAULT_CONSUMER, "anonymous", "scheduler"];

/** Everybody's name and role, which anybody may see. */
export function listPeople(context: Context): Person[] {
  return context.read((tx) => tx.people.all().map((person) => ({ ...person })));
}

export function listAccounts(context: Context): Account[] {
  context.require("manage_people");
  return context.read((tx) => tx.people.all().map((person) => accountOf(tx, person, context.now())));
}

/** Makes an account. A reader or a removed person who had its name has their review state again. */
export function addPerson(context: Context, typed: string, role: Role, entry: Entry): Promise<SavedAccount> {
  return save(context, entry, (tx) => {
    const taken = tx.people.byName(typed);
    if (taken) throw new MonitorError("person_exists", `${taken.name} has an account already.`);
    return create(tx, typed, role);
  });
}

/** Gives somebody another role, a new password or a new invitation. Their password works until that is used. */
export function editPerson(
  context: Context,
  name: string,
  { role, entry }: { role?: Role; entry?: Entry },
): Promise<SavedAccount> {
  return save(context, entry, (tx) => {
    const person = requirePerson(tx, name);
    return setRole(tx, person, role ?? person.role);
  });
}

/** Makes somebody an admin who can get in, whether or not they had an account. */
export function recoverAdmin(context: Context, name: string, entry: Entry): Promise<SavedAccount> {
  // First, since an admin of a new, empty store would open no server that is running.
  void context.existingStore;
  return save(context, entry, (tx) => {
    const person = tx.people.byName(name);
    return person ? setRole(tx, person, "admin") : create(tx, name, "admin");
  });
}

/** Ends all of somebody's ways in, removes their channels, and hands back what was open to them. What they wrote stays. */
export function removePerson(context: Context, typed: string): Promise<Removal> {
  context.require("manage_people");
  return context.write((tx) => {
    const person = requirePerson(tx, typed), { name } = person;
    refuseLastAdmin(tx, person);
    const channels = tx.outbox.channelsOf(name), unassigned = tx.people.openTo(name);
    const dropped = channels.reduce((sum, { id }) => sum + tx.outbox.countOwed(id), 0);
    for (const { id } of channels) dropChannel(tx, id);
    for (const seq of unassigned) tx.append({ type: "assigned", watch: null, data: { seq, assignee: null } });
    eraseAccess(tx, name);
    tx.append({ type: "person_removed", watch: null, data: { name } });
    return { removed: name, channels: channels.map(({ spec }) => spec.name), dropped, unassigned };
  });
}

async function save(
  context: Context,
  entry: Entry | undefined,
  work: (tx: Writer) => Person,
): Promise<SavedAccount> {
  context.require("manage_people");
  const hash = entry?.password === undefined ? undefined : await hashPassword(entry.password);
  const appUrl = entry?.appUrl ?? appUrlOf(context) ?? USUAL_URL;
  return await context.write((tx) => {
    const person = work(tx), now = context.now();
    if (hash) storePassword(tx, person.name, hash);
    const invitation = entry && !hash ? invite(tx, person.name, appUrl, now) : undefined;
    return { person: accountOf(tx, person, now), invitation };
  });
}

function create(tx: Writer, typed: string, role: Role): Person {
  const name = tx.people.spellingOf(typed) ?? typed.trim().normalize("NFC");
  if (!PERSON_NAME.test(name)) {
    throw usageError("A name has up to 64 letters, digits, dots, dashes and spaces, or is a mail address.");
  }
  if (RESERVED.includes(nameKey(name))) {
    throw usageError(`The name "${name}" has another use. Choose another.`);
  }
  // A restored store can hold the secrets of an account that its log does not know.
  eraseAccess(tx, name);
  tx.append({ type: "person_added", watch: null, data: { name, role } });
  return { name, role };
}

function setRole(tx: Writer, person: Person, role: Role): Person {
  if (role === person.role) return person;
  refuseLastAdmin(tx, person);
  tx.append({ type: "person_edited", watch: null, data: { name: person.name, role } });
  return { name: person.name, role };
}

function eraseAccess(tx: Writer, name: string): void {
  storePassword(tx, name);
  dropPasses(tx, "token", name);
}

function refuseLastAdmin({ people }: Reader, { name, role }: Person): void {
  if (role !== "admin" || people.all().some((other) => other.role === "admin" && other.name !== name)) return;
  throw new MonitorError("last_admin", `${name} is the only admin. Make somebody else one first.`);
}

function accountOf(tx: Reader, { name, role }: Person, now: number): Account {
  const invitation = passesOf(tx, "invitation", name).find((pass) => !hasExpired(pass, now));
  return {
    name,
    role,
    has_password: hashOf(tx, name) !== undefined,
    invited_until: invitation ? isoTime(invitation.expires_at!) : null,
    channels: tx.outbox.channelsOf(name).map(({ spec }) => spec.name),
    tokens: passesOf(tx, "token", name).map(({ label }) => label!),
    assigned_count: tx.people.openTo(name).length,
  };
}
