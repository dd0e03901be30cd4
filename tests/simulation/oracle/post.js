import { isDeepStrictEqual } from "node:util";
import { DIGESTS, HOUR } from "../clock.js";
import { Fault } from "./fault.js";
import { isAboutSight, notesBlindness } from "./sight.js";

const LEVELS = ["low", "normal", "high"];

/** What must agree between an item and its copy in a message. A summary of an outage has no diffs. */
const gistOf = ({ kind, url, added = [], removed = [], judgement }) =>
  kind === "changed" ? [url, added, removed, judgement] : [url, kind];

/** Whether one channel gets each item that it is owed once, in time, and no other. */
export class Post {
  /** By number: the item, and the time from which it may be sent. */
  #owed = new Map();
  /** The same, for word that an item was assigned to the channel's owner. */
  #assignments = new Map();
  /** A watch that has said that it is blind, and its lesser changes, of which one may be the word that it sees again. */
  #maybeBlind = new Set();
  #allowed = new Set();

  constructor(channel) {
    this.channel = channel;
  }

  /** A digest that is gathered by the request which made the item takes it along. */
  expect(item, tags, now) {
    if (isAboutSight(item) || notesBlindness(item)) this.#maybeBlind.add(item.monitor_name);
    const { digest, tags: wanted } = this.channel, period = DIGESTS[digest];
    if (wanted.length > 0 && !wanted.some((tag) => tags.includes(tag))) return;
    const { min_importance = "low" } = this.channel;
    const isLesser = LEVELS.indexOf(item.importance) < LEVELS.indexOf(min_importance);
    const isAlwaysSent = item.unjudged || /has moved to|takes the place of/.test(item.notes.join(" "));
    if (item.kind === "changed" && isLesser && !isAlwaysSent) {
      if (this.#maybeBlind.has(item.monitor_name)) this.#allowed.add(item.seq);
      return;
    }
    this.#owed.set(item.seq, { item, dueAt: period ? Math.ceil(now / period) * period : now });
  }

  /** It waits for no digest, and no tag keeps it out. */
  expectAssignment(item, now) {
    this.#assignments.set(item.seq, { item, dueAt: now });
  }

  /** Call it after each request that delivers. Gives the numbers of the items that have not arrived. */
  update(now, listedAsFailing) {
    const { name, messages, down, failedAt } = this.channel,
      fault = (text) => new Fault(name, `${name} ${text}`);
    const missing = new Map(this.#owed), untold = new Map(this.#assignments);
    for (const copy of messages.values().flatMap((message) => message.items ?? [message])) {
      const { item } = (copy.assignee ? this.#assignments : this.#owed).get(copy.seq) ?? {};
      if (!item && this.#allowed.has(copy.seq)) continue;
      if (!item) throw fault(`got #${copy.seq}, which is not for it`);
      // Word of an assignment holds the whole item, so it stands for an alert that has not gone yet.
      if (copy.assignee) missing.delete(copy.seq);
      if (!(copy.assignee ? untold : missing).delete(copy.seq)) {
        throw fault(`got #${copy.seq} in two messages`);
      }
      if (!isDeepStrictEqual(gistOf(copy), gistOf(item))) {
        throw fault(`got another #${copy.seq} than the inbox has`);
      }
    }
    const late = [...missing.values(), ...untold.values()].find(({ dueAt }) => dueAt <= now);
    // After a failure, a channel is left alone for up to an hour.
    if (late && !down && now - failedAt > HOUR) throw fault(`did not get #${late.item.seq}`);
    if (late && !listedAsFailing) throw fault(`lacks #${late.item.seq}, and status does not call it failing`);
    return [...missing.keys(), ...untold.keys()];
  }
}
