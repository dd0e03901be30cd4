/** A channel's URL with its secrets hidden, for whoever edits it, and the way back. */
import { hasReference, HIDDEN_SECRET } from "../core/address/secret.ts";
import { MonitorError } from "../core/errors.ts";

const MAIL = /^smtps?:\/\//i, TELEGRAM = /^telegram:\/\//i, WEB = /^(\w+\+)?https?:\/\//i;

/** Where each form of URL holds secrets. A link's path is all that it takes to post there. */
const SLOTS: [form: RegExp, slots: RegExp[]][] = [
  [MAIL, [/(?<=^\w+:\/\/[^:/?#]*:)[^/?#]+(?=@)/]],
  [TELEGRAM, [/(?<=^\w+:\/\/)[^/]+/, /(?<=[?&]api=).*?(?=&message_thread_id=\d+$|$)/]],
  [WEB, [
    /(?<=^[\w+]+:\/\/)[^/\\?#]+(?=@)/,
    /(?<=^[\w+]+:\/\/[^/\\?#]+[/\\])[^?#]+/,
    /(?<=^[^?#]*[?#]).+/,
  ]],
];

function slotsOf(address: string): RegExp[] | undefined {
  return SLOTS.find(([form]) => form.test(address))?.[1];
}

/** The URL with `(secret)` in the place of each secret, or of the whole if a variable holds more than secrets. */
export function showAddress(address: string): string {
  const shown = slotsOf(address)?.reduce((text, slot) => text.replace(slot, HIDDEN_SECRET), address);
  return shown === undefined || hasReference(shown) ? HIDDEN_SECRET : shown;
}

/** Puts the secrets of `stored` where `typed` says `(secret)`. Refuses to send one to another host, or in clear. */
export function keepSecrets(typed: string, stored = ""): string {
  if (!typed.includes(HIDDEN_SECRET) || typed === stored) return typed;
  if (typed === HIDDEN_SECRET && stored) return stored;
  const kept = (slot: RegExp) => (text: string) =>
    text === HIDDEN_SECRET ? slot.exec(stored)?.[0] ?? text : text;
  const slots = slotsOf(typed) === slotsOf(stored) ? slotsOf(typed) ?? [] : [];
  const address = slots.reduce((text, slot) => text.replace(slot, kept(slot)), typed);
  if (address.includes(HIDDEN_SECRET)) {
    throw new MonitorError(
      "secret_missing",
      `Nothing is saved where it says ${HIDDEN_SECRET}. Type it in full.`,
    );
  }
  const [from, to] = [destinationOf(stored), destinationOf(address)];
  if (from.host !== to.host || (from.encrypted && !to.encrypted)) {
    throw new MonitorError(
      "secret_missing",
      "What is saved as a secret is not sent to another server, or without encryption. Type it again.",
    );
  }
  return address;
}

/** Whether two URLs lead to one host, at whatever port and path. */
export function isSameHost(a: string, b: string): boolean {
  return destinationOf(a).host === destinationOf(b).host;
}

/** By the parser that the senders use, since a pattern could be led to take another part for the host. */
function destinationOf(address: string): { host?: string; encrypted: boolean } {
  if (TELEGRAM.test(address)) return { host: address.match(/(?<=[?&]api=)[^&]*/g)?.join(), encrypted: true };
  const url = URL.parse(address.replace(/^\w+\+/, ""));
  // A mail's login is never sent in clear.
  return { host: url?.hostname.toLowerCase() ?? address, encrypted: url?.protocol !== "http:" };
}
