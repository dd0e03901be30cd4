/** References in a watch's URL. Each is filled in for the request alone. */
import { REFERENCE, resolveReferences } from "./secret.ts";

/** What a reference stands for: a variable, or a key that a header carries, whose name is like `secret.x-key`. */
export interface UrlSecret {
  name: string;
  value: string;
  /** What stands just before it in the URL, such as `key=`. */
  lead: string;
}

/** The URL parser escapes the braces in a path, and a rebuilt query has the dollar sign escaped too. */
export const ESCAPED = /(?:\$|%24)(?:\{|%7[Bb])(MONITOR_SECRET_\w+|secret\.[\w.-]+)(?:\}|%7[Dd])/g;

/** A URL with its references as they are typed, however a parser has escaped them. */
export function unescapeReferences(url: string): string {
  return url.replace(ESCAPED, (_, name: string) => referenceTo(name));
}

/** The variables that a URL names, in whichever spelling. */
export function referencesIn(url: string): string[] {
  return Array.from(url.matchAll(ESCAPED), ([, name]) => name!);
}

/** The secrets of a URL that its watch's owner typed. Throws `secret_missing`. */
export function urlSecretsOf(url: string, variables: Readonly<Record<string, string>>): UrlSecret[] {
  return Array.from(url.matchAll(REFERENCE), ({ 0: reference, 1: name, index }) => ({
    name: name!,
    value: resolveReferences(reference, variables),
    lead: /[^/?&}]{0,100}.$/.exec(url.slice(0, index))![0],
  }));
}

/** The URL to request. A reference to any other variable stays as it is, since a page may have written it. */
export function fillUrl(url: string, secrets: UrlSecret[] = []): string {
  return url.replace(ESCAPED, (reference, name: string) => {
    const secret = secrets.find((one) => one.name === name);
    return secret ? encodeURIComponent(secret.value) : reference;
  });
}

/** A reference as it is typed. */
export function referenceTo(name: string): string {
  return `\${${name}}`;
}
