import { resultOf } from "../../src/app/check_result.ts";
import { decide } from "../../src/core/decide.ts";
import { compileLineFilter } from "../../src/core/line_filter.ts";
import { pack, unpack } from "../../src/core/snapshot.ts";
import { expand, subjectOf } from "../../src/core/watch.ts";
import { evolve } from "../../src/core/watch_state.ts";

/** One watch's life in the pure core: no store, no clock, no network. */
export class History {
  events = [];
  snapshots = new Map();

  constructor(options = {}) {
    this.#apply({
      type: "watch_added",
      watch: 1,
      data: { spec: { name: "w", url: "https://w.test/", ...options } },
    });
  }

  get notifications() {
    return this.events.filter(({ type }) => type === "notified").map(({ data }) => data);
  }

  edit(options) {
    this.#apply({ type: "watch_edited", watch: 1, data: { spec: { ...this.state.spec, ...options } } });
  }

  /** What a fetch that sets out now would know. */
  since() {
    return { observed_seq: this.state.observed_seq, subject: subjectOf(expand(this.state.spec)) };
  }

  /** Observes a text (or lines with attributes), and returns the check's result. */
  see(text, { since = this.since(), type = "text", ...version } = {}) {
    const lines = typeof text === "string"
      ? text.split("\n").filter(Boolean).map((text) => ({ text }))
      : text;
    const { id, hash, json } = pack({ version: 1, type, lines });
    this.snapshots.set(id, unpack(json));
    const seen = { hash, snapshot: id, raw_hash: hash, extractor: 1, subject: since.subject, ...version };
    return this.#observe({ version: seen, type }, since);
  }

  fail(counted = true, since = this.since()) {
    return this.#observe({ error: { code: "timeout", message: "Too slow." }, counted }, since);
  }

  /** The statuses of seeing each text in turn, after the first, which is the baseline. */
  async statuses(first, ...texts) {
    await this.see(first);
    const statuses = [];
    for (const text of texts) statuses.push((await this.see(text)).status);
    return statuses;
  }

  async #observe(sighting, since) {
    const { state, snapshots } = this;
    const decision = decide(state, {
      sighting,
      began: this.events.length,
      since,
      filter: await compileLineFilter(expand(state.spec), () => 0),
      has: (id) => snapshots.has(id),
      read: (id) => snapshots.get(id),
      history: () => [],
      earlier: () => this.events.flatMap(({ data }) => snapshots.get(data.version?.snapshot) ?? []),
      nextNotification: this.notifications.length + 1,
    });
    for (const draft of decision.events) this.#apply(draft);
    return resultOf(state, decision);
  }

  #apply(draft) {
    const event = { ...draft, seq: this.events.length + 1, at: 0, origin: "test" };
    this.events.push(event);
    this.state = evolve(this.state, event);
  }
}
