/** Reading an event that an earlier release wrote as if this one had. The stored event is never touched. */
import type { EventType } from "./events.ts";

type Data = Record<string, unknown>;

/** Format 1 did not log which texts it kept. Its migration lists them, in `snapshots_adopted`. */
const notKept = (data: Data) => ({ ...data, kept: false });

/** Up to format 2, a watch with no `keep` kept 20 texts. The data is the same, and only the version tells. */
const keptTwenty = (data: Data) => data;

/** For each type, entry N takes its data from version N + 1 to the next. */
const UPCASTS: { [T in EventType]?: ((data: Data) => Data)[] } = {
  baseline_created: [notKept, keptTwenty],
  baseline_refreshed: [notKept, keptTwenty],
  changed: [notKept, keptTwenty],
  changed_filtered: [notKept, keptTwenty],
  change_held: [notKept, keptTwenty],
  watch_edited: [keptTwenty],
  section_mapped: [keptTwenty],
  snapshots_pruned: [(data) => ({ ...data, texts: [] })],
};

/** The version in which this release writes a type of event, and the newest that it reads. */
export function versionOf(type: EventType): number {
  return 1 + (UPCASTS[type]?.length ?? 0);
}

/** How many texts a watch with no `keep` kept when this event was written. Nothing means all. */
export function defaultKeepOf(type: EventType, version: number): number | undefined {
  return UPCASTS[type]?.includes(keptTwenty, version - 1) ? 20 : undefined;
}

/** An event's data in the newest version of its type. */
export function upcast(type: EventType, version: number, data: Data): Data {
  return UPCASTS[type]?.slice(version - 1).reduce((older, step) => step(older), data) ?? data;
}
