/** What was probably meant by a name that does not exist: a command, a flag, an option, an argument or a choice. */

const MAX_GUESSES = 3;
/** A longer word is none of our names, and costs much to compare. */
const MAX_LETTERS = 40;

/** Our names, each with what other programs call the same thing. */
const ALSO_CALLED: Record<string, string> = {
  ack: "acknowledge read done dismiss review",
  adapter: "js javascript headless render",
  add: "watch new create track",
  all: "force",
  browser: "chrome chromium playwright puppeteer js javascript",
  channel: "notify webhook email mail slack",
  check: "fetch get test",
  edit: "update set change modify rename mv",
  every: "interval frequency schedule cron period",
  exclude: "remove",
  inbox: "alerts notifications changes unread",
  list: "ls watches",
  listen: "port host bind",
  name: "title label",
  out: "output file",
  pause: "stop disable",
  product: "price",
  remove: "rm del delete unwatch",
  resume: "enable unpause",
  serve: "start daemon ui web gui",
  "state-path": "db database store",
  tag: "label",
  target: "selector css xpath jsonpath element",
  type: "kind product list feed",
  version: "v",
  "watch-term": "keyword keywords contains trigger",
};

/** The known names that are nearest to what was typed, if any is near. */
function nearestNames(typed: string, known: readonly string[]): string[] {
  const word = squash(typed), slips = word.length > 5 ? 2 : 1;
  if (word === "" || word.length > MAX_LETTERS) return [];
  const synonyms = Object.keys(ALSO_CALLED).filter((name) => ALSO_CALLED[name]!.split(" ").includes(word));
  const likeliestFirst: ((name: string) => boolean)[] = [
    (name) => squash(name) === word,
    (name) => synonyms.some((synonym) => [squash(synonym), `${squash(synonym)}s`].includes(squash(name))),
    (name) => word.length > 1 && name[0] === word[0] && distance(word, squash(name)) <= 1,
    (name) => word.length > 2 && name.split(/[-_]/).includes(word),
    (name) => word.length > 2 && squash(name).startsWith(word),
    (name) => word.length > 2 && distance(word, squash(name)) <= slips,
    (name) => name.length > 2 && word.startsWith(squash(name)),
  ];
  const nearest = likeliestFirst.map((isNear) => known.filter(isNear)).find(({ length }) => length > 0);
  return nearest?.slice(0, MAX_GUESSES) ?? [];
}

/** " Did you mean ...?", or nothing. It never repeats what was typed, which may be a secret. */
export function didYouMean(
  typed: unknown,
  known: readonly string[],
  spell: (name: string) => string = (name) => name,
): string {
  const names = typeof typed === "string" ? nearestNames(typed, known) : [];
  return names.length > 0 ? ` Did you mean ${names.map(spell).join(" or ")}?` : "";
}

/** A label without its case, spaces and punctuation. */
export function squash(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

/** How many letters must be added, dropped, replaced, or swapped with the next, to turn one word into the other. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!, row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2]![j - 2]! + 1 : Infinity;
      row[j] = Math.min(
        above[j]! + 1,
        row[j - 1]! + 1,
        above[j - 1]! + Number(a[i - 1] !== b[j - 1]),
        swapped,
      );
    }
  }
  return rows[a.length]![b.length]!;
}
