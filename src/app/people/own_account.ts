/** What people do for themselves: change their password, and make tokens for programs. */
import { usageError } from "../../core/errors.ts";
import type { Person } from "../../core/recorded/person.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Reader, Writer } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { requirePerson } from "./find_person.ts";
import { endInvitations } from "./invitations.ts";
import { findPass, newPassValue, passesOf, putPass } from "./passes.ts";
import { hashOf, hashPassword, isPassword, storePassword } from "./passwords.ts";

/** A token without its value, which is shown only when it is made. */
export interface TokenSummary {
  label: string;
  made_at: string;
}

/** It tells a scanner for leaked secrets, and a person, what this is. */
const TOKEN_PREFIX = "monitor_";
const MAX_TOKENS = 50;
const LABEL = /^[\p{L}\p{N}][\p{L}\p{N}_. -]{0,59}$/u;

/** The caller's own account. */
export function ownName(context: Context): string {
  context.require("own_account");
  return context.caller.person!;
}

/** Gives the caller a new password, which ends all their sessions. Says whether `current` was right. */
export async function changePassword(context: Context, current: string, next: string): Promise<boolean> {
  const name = ownName(context), was = context.read((tx) => hashOf(tx, name));
  const hash = await hashPassword(next);
  if (!await isPassword(current, was)) return false;
  return await context.write((tx) => {
    if (hashOf(tx, name) !== was) return false;
    storePassword(tx, name, hash);
    return true;
  });
}

export function showOwnAccount(
  context: Context,
): { name: string; has_password: boolean; tokens: TokenSummary[] } {
  const name = ownName(context);
  return context.read((tx) => ({
    name,
    has_password: hashOf(tx, name) !== undefined,
    tokens: tokensOf(tx, name),
  }));
}

function tokensOf(tx: Reader, name: string): TokenSummary[] {
  return passesOf(tx, "token", name).map(({ label, made_at }) => ({
    label: label!,
    made_at: isoTime(made_at),
  }));
}

/** Makes a token that acts as somebody, with whatever role they have at the time. */
export function makeToken(
  context: Context,
  whose: string,
  typed: string,
): Promise<{ label: string; token: string }> {
  const label = typed.trim();
  if (!LABEL.test(label)) {
    throw usageError("A token's name has 1 to 60 letters, digits, dots, dashes and spaces.");
  }
  return context.write((tx) => {
    const name = holder(context, tx, whose), tokens = tokensOf(tx, name);
    if (tokens.some((one) => one.label === label)) {
      throw usageError(`There is a token named "${label}" already. Revoke it, or choose another name.`);
    }
    if (tokens.length >= MAX_TOKENS) {
      throw usageError(`A person has at most ${MAX_TOKENS} tokens. Revoke one.`);
    }
    const value = TOKEN_PREFIX + newPassValue();
    putPass(tx, { kind: "token", value }, {
      person: name,
      label,
      made_at: context.now(),
      through: context.caller.through,
    });
    tx.append({ type: "access_changed", watch: null, data: { name, change: "token_made", label } });
    return { label, token: value };
  });
}

/** Revokes a token, with the tokens and invitations that were made with it. `revoked` is false if there was none. */
export function revokeToken(context: Context, whose: string, label: string): Promise<{ revoked: boolean }> {
  return context.write((tx) => {
    const name = holder(context, tx, whose),
      token = passesOf(tx, "token", name).find((one) => one.label === label);
    if (token) revoke(tx, name, token.id, label);
    return { revoked: token !== undefined };
  });
}

function revoke(tx: Writer, name: string, id: string, label: string): void {
  tx.secrets.dropOne(id);
  tx.append({ type: "access_changed", watch: null, data: { name, change: "token_revoked", label } });
  endInvitations(tx, ({ maker, through }) => maker === name && through === label);
  for (const made of passesOf(tx, "token", name)) {
    if (made.through === label) revoke(tx, name, made.id, made.label!);
  }
}

/** Whose a token is, if anybody's, and what they call it. */
export function holderOfToken(
  context: Context,
  value: string,
): { person: Person; label: string } | undefined {
  if (!value.startsWith(TOKEN_PREFIX)) return undefined;
  return context.read((tx) => {
    const pass = findPass(tx, { kind: "token", value }, context.now());
    const person = pass && tx.people.byName(pass.person!);
    return person && { person, label: pass.label! };
  });
}

/** A token acts in its holder's name, so not even an admin makes one for another. */
function holder(context: Context, tx: Reader, whose: string): string {
  const { name } = requirePerson(tx, whose);
  if (name !== context.caller.person) context.require("stand_in");
  return name;
}
