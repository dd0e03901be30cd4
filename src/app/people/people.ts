/** Adding people, changing their roles, inviting them again and removing them. */
import { MonitorError, usageError } from "../../core/errors.ts";
import {
  DEFAULT_CONSUMER,
  type Person,
  PERSON_NAME,
  personKey,
  type Role,
} from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader, Writer } from "../../store/store.ts";
import type { Capability } from "../caller.ts";
import type { Context } from "../context.ts";
import { dropChannel } from "../delivery/channels.ts";
import { appUrlOf } from "../serving/address.ts";
import { requirePerson } from "./find_person.ts";
import { endInvitations, type Invitation, invite } from "./invitations.ts";
import { dropPasses, hasExpired, passesOf } from "./passes.ts";
import { hashOf, hashPassword, storePassword } from "./passwords.ts";
import { GRANTS } from "./roles.ts";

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

/** What somebody could not keep when they lost a role. */
export interface GivenUp {
  /** The items that were waiting for them. */
  unassigned: number[];
  /** The people whose open invitations they had made. */
  uninvited: string[];
}

/** An account that was saved, and the invitation if one was made. */
export interface SavedAccount extends Partial<GivenUp> {
  person: Account;
  invitation?: Invitation;
}

/** How somebody is to get in: with a password, or else by an invitation to the app, at `appUrl` if that is given. */
export interface WayIn {
  password?: string;
  appUrl?: string;
}

/** What went with a person. `dropped` counts the notifications that their channels were still owed. */
export interface Removal extends GivenUp {
  removed: string;
  channels: string[];
  dropped: number;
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
export function addPerson(context: Context, typed: string, role: Role, entry: WayIn): Promise<SavedAccount> {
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
  { role, entry }: { role?: Role; entry?: WayIn },
): Promise<SavedAccount> {
  return save(context, entry, (tx) => {
    const person = requirePerson(tx, name);
    return setRole(tx, person, role ?? person.role);
  });
}

/** Makes somebody an admin who can get in, whether or not they had an account. */
export function recoverAdmin(context: Context, name: string, entry: WayIn): Promise<SavedAccount> {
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
    const channels = tx.outbox.channelsOf(name);
    const dropped = channels.reduce((sum, { id }) => sum + tx.outbox.countOwed(id), 0);
    for (const { id } of channels) dropChannel(tx, id);
    const givenUp = giveUp(tx, name, []);
    eraseAccess(tx, name);
    tx.append({ type: "person_removed", watch: null, data: { name } });
    return { removed: name, channels: channels.map(({ spec }) => spec.name), dropped, ...givenUp };
  });
}

async function save(
  context: Context,
  entry: WayIn | undefined,
  work: (tx: Writer) => Person & Partial<GivenUp>,
): Promise<SavedAccount> {
  context.require("manage_people");
  const hash = entry?.password === undefined ? undefined : await hashPassword(entry.password);
  const appUrl = entry?.appUrl ?? appUrlOf(context) ?? USUAL_URL;
  return await context.write((tx) => {
    const { unassigned, uninvited, ...person } = work(tx), now = context.now();
    if (hash) storePassword(tx, person.name, hash);
    const invitation = entry && !hash ? invite(context, tx, person.name, appUrl) : undefined;
    return { person: accountOf(tx, person, now), invitation, unassigned, uninvited };
  });
}

function create(tx: Writer, typed: string, role: Role): Person {
  const name = tx.people.spellingOf(typed) ?? typed.trim().normalize("NFC");
  if (!PERSON_NAME.test(name)) {
    throw usageError("A name has up to 64 letters, digits, dots, dashes and spaces, or is a mail address.");
  }
  if (RESERVED.includes(personKey(name))) {
    throw usageError(`The name "${name}" has another use. Choose another.`);
  }
  // A restored store can hold the secrets of an account that its log does not know.
  eraseAccess(tx, name);
  tx.append({ type: "person_added", watch: null, data: { name, role } });
  return { name, role };
}

/** Their channels go on, whatever the role, since they may be counting on those alerts. */
function setRole(tx: Writer, person: Person, role: Role): Person & Partial<GivenUp> {
  if (role === person.role) return person;
  refuseLastAdmin(tx, person);
  tx.append({ type: "person_edited", watch: null, data: { name: person.name, role } });
  return { name: person.name, role, ...giveUp(tx, person.name, GRANTS[role]) };
}

/** Takes from somebody what they cannot have with the capabilities that are `left` to them. */
function giveUp(tx: Writer, name: string, left: readonly Capability[]): GivenUp {
  const unassigned = left.includes("review") ? [] : tx.people.openTo(name);
  for (const seq of unassigned) tx.append({ type: "assigned", watch: null, data: { seq, assignee: null } });
  const uninvited = left.includes("manage_people") ? [] : endInvitations(tx, ({ maker }) => maker === name);
  return { unassigned, uninvited };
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
