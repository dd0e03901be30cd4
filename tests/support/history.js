import { commandLineAdvice } from "../../src/app/advice.ts";
import { resultOf } from "../../src/app/checking/check_result.ts";
import { decide } from "../../src/core/decide.ts";
import { basisOf, differsFrom, seenIn } from "../../src/core/finding.ts";
import { expand, subjectOf } from "../../src/core/watch.ts";
import { evolve } from "../../src/core/watch_state.ts";
import { assessDifference, assessText } from "../../src/kinds/assess.ts";
import { compileLineFilter } from "../../src/quiet/line_filter.ts";

/** What a fetch that sets out from `state` finds in these lines. `read` gives a stored snapshot's JSON. */
export async function findingFor(
  state,
  lines,
  { read, earlier = [], type = "text", signs = {}, rests, ...source },
) {
  const watch = expand(state.spec), filter = await compileLineFilter(watch, () => 0);
  const reading = assessText(watch, filter, { version: 1, type, lines, signs }), { snapshot } = reading;
  const finding = seenIn(reading, {
    raw_hash: snapshot.hash,
    extractor: 1,
    subject: subjectOf(watch),
    ...source,
  });
  const baseline = differsFrom(state, finding);
  if (!baseline) return { finding, snapshots: [snapshot] };
  const texts = {
    before: read(baseline.snapshot),
    after: snapshot.json,
    rests,
    taken: state.taken_wall,
    earlier,
    items: { present: [], gone: [] },
  };
  const assessment = assessDifference({ watch, baseline, seen: finding.version, ...texts }, filter);
  return {
    finding: { ...finding, assessment: { ...assessment, against: baseline.snapshot } },
    snapshots: [snapshot],
  };
}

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
    return this.state;
  }

  /** Observes a text (or lines with attributes), and returns the check's result. */
  async see(text, { since = this.since(), ...rest } = {}) {
    const lines = typeof text === "string"
      ? text.split("\n").filter(Boolean).map((text) => ({ text }))
      : text;
    const read = (id) => this.snapshots.get(id);
    const earlier = this.events.filter(({ type }) => type !== "change_held").flatMap(({ data }) =>
      read(data.version?.snapshot) ?? []
    );
    const { finding, snapshots: [snapshot] } = await findingFor(since, lines, { read, earlier, ...rest });
    this.snapshots.set(snapshot.id, snapshot.json);
    return this.#decide(finding, since);
  }

  fail(counted = true, since = this.since(), more = {}) {
    const error = { code: "timeout", message: "Too slow." };
    return Promise.resolve(this.#decide({ error, counted, ...more }, since));
  }

  /** The statuses of seeing each text in turn, after the first, which is the baseline. */
  async statuses(first, ...texts) {
    await this.see(first);
    const statuses = [];
    for (const text of texts) statuses.push((await this.see(text)).status);
    return statuses;
  }

  #decide(finding, since) {
    const { state } = this;
    const decision = decide(state, {
      finding,
      began: this.events.length,
      basis: basisOf(since),
      baselineKept: this.snapshots.has(state.baseline?.snapshot),
      nextNotification: this.notifications.length + 1,
    });
    for (const draft of decision.events) this.#apply(draft);
    return resultOf(state, decision, commandLineAdvice, finding.version);
  }

  #apply(draft) {
    const event = { ...draft, seq: this.events.length + 1, at: 0, origin: "test" };
    this.events.push(event);
    this.state = evolve(this.state, event);
  }
}
