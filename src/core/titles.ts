/** A notification's title: whose news it is, and the news. */
import { clip, count } from "../util/text.ts";
import type { Notification } from "./events.ts";
import { isAddressOf } from "./times/dates.ts";

export type About = Pick<Notification, "monitor_name" | "url">;

/** How a title starts when it is sent because it was assigned. */
export const ASSIGNED = "Assigned to you: ";

const MAX_NAME_CHARS = 60;
/** What a title holds after its name. */
export const MAX_NEWS_CHARS = 180;

/** An address as people say it. */
export function shortUrl(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?|\/$/g, "");
}

/** What a watch is called. One with no name goes by its address. */
export function shownName(name: string, url: string): string {
  return isAddressOf(name, url) ? shortUrl(name) : name;
}

/** What a title calls a watch. */
export function shortName({ monitor_name, url }: About): string {
  return clip(shownName(monitor_name, url), MAX_NAME_CHARS);
}

/** "pricing: Pro: $20 → $25" */
export function changeTitle(about: About, gist: string): string {
  return gist ? `${shortName(about)}: ${clip(gist, MAX_NEWS_CHARS)}` : `${shortName(about)} changed`;
}

/** The title of the notice that a page can be read, after so many failed checks. */
export function recoveryTitle(about: About, failures: number, awaited: boolean): string {
  return `${shortName(about)} ${awaited ? "now exists" : "has recovered"}, after ${
    count(failures, "failed check")
  }`;
}

/** The title of the notice that a watch cannot see. */
export function blindTitle(about: About, why: string): string {
  return `${shortName(about)} cannot see: ${brief(why)}`;
}

/** The title of a notification that was given none. */
export function plainTitle(notification: Notification): string {
  const { kind, error, excerpt, url } = notification, name = shortName(notification);
  switch (kind) {
    case "changed":
      return changeTitle(notification, "");
    case "failing": {
      const [fact] = (error?.message ?? excerpt).split(/(?<=\.) (?=\p{Lu})/u);
      return `${name} is failing: ${
        brief(error?.code === "no_worker" ? fact! : fact!.replace(`${url} `, "the page "))
      }`;
    }
    case "recovered":
      return `${name} has recovered`;
    case "moved":
      return `${name} has moved`;
  }
}

function brief(text: string): string {
  return clip(text.replace(/\s+/g, " ").replace(/\.$/, ""), MAX_NEWS_CHARS);
}
