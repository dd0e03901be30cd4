/** A choice in words. */
import type { ContentType } from "../../core/recorded/content_types.ts";
import type { Advise } from "../advice.ts";
import type { Choice } from "./choose_way.ts";

const DOCUMENT = "a document: you hear of any change of its text";
const WATCHED_AS: Partial<Record<ContentType, string>> = {
  product: "a product: you hear only of its price and stock",
  list: "a list: you hear of its items, not of the text around them",
  feed: "a feed: you hear of its new entries",
  pdf: DOCUMENT,
  docx: DOCUMENT,
  xlsx: DOCUMENT,
  csv: DOCUMENT,
  ical: DOCUMENT,
  binary: "a file: you hear of any change of its bytes",
  image: "a picture",
  modified: "a file: you hear when its date or length changes",
};

/** What was chosen and how to choose otherwise. Nothing, if the page could not be read. */
export function describeChoice({ chosen, observation }: Choice, advise: Advise): string | undefined {
  if (observation.kind !== "read" || observation.reading.start.standIn) return undefined;
  const { snapshot: { type }, signs } = observation.reading;
  const what = WATCHED_AS[type] ??
    (chosen.noise ? "text, without noise such as clocks and counters" : "text");
  const where = chosen.adapter ? "opened in a browser and " : "";
  const parts = signs.last_seen?.parts?.filter(({ left_out }) => !left_out) ?? [];
  // Whoever named a part has made the choice, and needs to hear which part their words found.
  const next = parts.length > 0
    ? `It reads only ${parts.map(({ name }) => JSON.stringify(name)).join(" and ")}.`
    : advise(["choose_otherwise", type]);
  return `It is ${where}watched as ${what}. ${next}`;
}

/** Why the browser is not used, if the page called for one. */
export function choiceRemarks({ remark }: Choice, advise: Advise): string[] {
  if (!remark) return [];
  return [remark.cure ? `${remark.message} ${advise(remark.cure)}` : remark.message];
}

/** For a watch whose way was settled before. */
export function describeKept(type: ContentType, advise: Advise): string {
  return `It is still watched as ${WATCHED_AS[type] ?? "text"}. ${advise(["choose_otherwise", type])}`;
}
