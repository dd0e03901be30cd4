/** Some errors and importers' remarks were written for the command line. The app shows them in its own words. */
import { flagOf, OPTIONS, type Watch } from "../../core/options/table.ts";
import { LABELS, spellOption } from "../../web/labels.ts";

/** The commands that such texts name. A test finds any other. */
const NAMED =
  "add archive channel check checkpoint deliver edit export import list preview resume run serve user worker";
const COMMAND = new RegExp(`(^|[\\s(\`])(--[a-z]|monitor (${NAMED.replaceAll(" ", "|")})\\b)`);
const FOR_THE_OPERATOR = "Whoever runs this server can do more about it.";

const BY_FLAG = new Map((Object.keys(OPTIONS) as (keyof Watch)[]).map((option) => [flagOf(option), option]));
const PLACES: [RegExp, string][] = [
  [/with monitor channel(?! \w)/g, "under Alerts"],
  [/with monitor (edit|preview)/g, "under Edit"],
  [/with monitor resume/g, "under Watches"],
  [/If monitor preview/g, "If the watch's text"],
  [/a new baseline/g, "a fresh look"],
];

/** Options go by their fields' labels, and a sentence that still needs a shell is left out. Quoted text stays as it is. */
export function withoutCommands(message: string): string {
  const sentences = message.match(/(?:"[^"]*"|“[^”]*”|[^])+?(?:[.!?](?:\s+(?=[A-Z“"-])|$)|$)/g) ?? [];
  const worded = sentences.map((sentence) =>
    sentence.split(/("[^"]*"|“[^”]*”)/).map((part, i) => i % 2 ? part : inOurWords(part))
  );
  const kept = worded.filter((parts) => !parts.some((part, i) => i % 2 === 0 && COMMAND.test(part)));
  const text = kept.flat().join("");
  return kept.length === worded.length ? text : `${text.trim()} ${FOR_THE_OPERATOR}`.trim();
}

function inOurWords(text: string): string {
  return PLACES.reduce((sofar, [command, place]) => sofar.replace(command, place), text)
    .replace(/(?<=^|\s)--([a-z-]+)(?:(?<=type) (\w+))?/g, (all, flag, value) => {
      const option = BY_FLAG.get(flag);
      return option ? spellOption(option, value) : all;
    })
    .replace(
      /(?<=\boption )[a-z-]+/g,
      (flag) => BY_FLAG.has(flag) ? `“${LABELS[BY_FLAG.get(flag)!]}”` : flag,
    );
}

/** A server's sentence, with its times in the reader's zone. */
export function inMyTimes(message: string): string {
  return message.replace(
    /(?<!")\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g,
    (at) => new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  );
}
