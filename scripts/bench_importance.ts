/**
 * `deno run -A scripts/bench_importance.ts WEIGHTS HISTORIES... [--sites all|tuning|aside] [--list]`: replays
 * labelled page histories in this process, with noise removal off and on, and scores the ranks and the titles.
 * `--list` prints every step that alerted.
 *
 * HISTORIES are folders as for `bench_noise.ts`. WEIGHTS is a JSON file that gives, by site and then by file, a
 * `weight` of `major`, `minor` or `unsure`. A major change also has `key`: words of which a good title holds one.
 */
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { decide } from "../src/core/decide.ts";
import type { Event, Notification } from "../src/core/events.ts";
import { basisOf, differsFrom, seenIn } from "../src/core/finding.ts";
import { LEARNING_DEPTH } from "../src/core/limits.ts";
import { expand, subjectOf } from "../src/core/watch.ts";
import { evolve } from "../src/core/watch_state.ts";
import { assessDifference, assessText } from "../src/kinds/assess.ts";
import { extract } from "../src/kinds/extract.ts";
import type { ReadText } from "../src/kinds/reader.ts";
import type { LineFilter } from "../src/quiet/line_filter.ts";
import { sha256 } from "../src/util/hash.ts";

interface Step {
  file: string;
  label: "real" | "noise" | "same" | "unsure";
  weight?: "major" | "minor" | "unsure";
  key?: string[];
}

type Outcome = Step & { site: string; alert?: Notification };

const URL = "https://example.com/", DAY = 86_400_000, MODES = ["off", "auto"] as const;

const { values: { sites: which, list }, positionals: [weightsFile, ...folders] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { sites: { type: "string", default: "all" }, list: { type: "boolean" } },
});
if (!weightsFile || folders.length === 0 || !["all", "tuning", "aside"].includes(which)) {
  console.error("Usage: bench_importance.ts WEIGHTS HISTORIES... [--sites all|tuning|aside] [--list]");
  Deno.exit(2);
}
const readJson = (file: string) => JSON.parse(Deno.readTextFileSync(file));
const weights: Record<string, Record<string, Partial<Step>>> = readJson(weightsFile);
const all = folders.flatMap((folder) =>
  [...Deno.readDirSync(folder)].filter(({ isDirectory }) => isDirectory).map(({ name }) => join(folder, name))
).sort((a, b) => sha256(basename(a)) < sha256(basename(b)) ? -1 : 1);
const third = Math.round(all.length / 3);
const sites = which === "aside" ? all.slice(0, third) : which === "tuning" ? all.slice(third) : all;

/** The alert that each text brings, at one check a day. */
function replay(texts: ReadText[], noise: typeof MODES[number]): (Notification | undefined)[] {
  const spec = { name: "page", url: URL, noise },
    watch = expand(spec),
    filter: LineFilter = (lines) => [...lines];
  const frame = { watch: 1, seq: 0, at: 0, origin: "" };
  let state = evolve(undefined, { ...frame, type: "watch_added", data: { spec, by_check: false } });
  let past: { text: string; at: number }[] = [], streak = 0, rests = 0;
  return texts.map((text, day) => {
    const reading = assessText(watch, filter, text), { hash, json } = reading.snapshot, now = day * DAY;
    const finding = seenIn(reading, { raw_hash: hash, extractor: 1, subject: subjectOf(watch) });
    const baseline = differsFrom(state, finding);
    if (baseline) {
      const assessment = assessDifference({
        ...{ watch, baseline, rests, before: past[0]!.text, seen: finding.version, after: json },
        ...{ earlier: [], items: { present: [], gone: [] }, taken: state.taken_wall },
        past: noise === "auto" ? { texts: past, streak, now } : undefined,
      }, filter);
      finding.assessment = { ...assessment, against: baseline.snapshot };
    }
    const evidence = { finding, began: now, basis: basisOf(state), baselineKept: true, nextNotification: 1 };
    const { events } = decide(state, evidence), { type } = events[0]!;
    for (const draft of events) state = evolve(state, { ...frame, ...draft, seq: day + 1, at: now } as Event);
    if (type === "unchanged") [streak, rests] = [0, rests + 1];
    else if (type !== "failed") {
      [streak, rests, past] = [streak + 1, 0, [{ text: json, at: now }, ...past].slice(0, LEARNING_DEPTH)];
    }
    return events.flatMap((draft) => draft.type === "notified" ? [draft.data] : []).find(({ kind }) =>
      kind === "changed"
    );
  });
}

const outcomes = { off: [] as Outcome[], auto: [] as Outcome[] };
for (const folder of sites) {
  const site = basename(folder),
    { first, steps }: { first: Step; steps: Step[] } = readJson(join(folder, "labels.json"));
  const texts: ReadText[] = [];
  for (const { file } of [first, ...steps]) {
    const body = {
      bytes: Deno.readFileSync(join(folder, file)),
      contentType: "text/html; charset=utf-8",
      url: URL,
    };
    texts.push(await extract(body, expand({ name: "page", url: URL })));
  }
  for (const mode of MODES) {
    const alerts = replay(texts, mode).slice(1);
    outcomes[mode].push(
      ...steps.map((step, i) => ({ ...step, ...weights[site]?.[step.file], site, alert: alerts[i] })),
    );
  }
}

type Test = (outcome: Outcome) => boolean;
const isMajor: Test = ({ weight }) => weight === "major", isNoise: Test = ({ label }) => label === "noise";
const is = (level: string): Test => ({ alert }) => alert?.rank?.importance === level;
const holdsKey: Test = ({ alert, key }) =>
  !!key?.some((words) => alert?.title?.toLowerCase().includes(words.toLowerCase()));
const rows: [string, among: Test, Test][] = [
  ["Real changes that alerted", ({ label }) => label === "real", ({ alert }) => !!alert],
  ["Major changes ranked `high`", isMajor, is("high")],
  ["Major changes ranked `low`", isMajor, is("low")],
  ["Noise that was silent or `low`", isNoise, (one) => !one.alert || is("low")(one)],
  ["Noise and minor changes ranked `high`", (one) => isNoise(one) || one.weight === "minor", is("high")],
  ["Major changes whose title holds a key", (one) => isMajor(one) && !!one.key, holdsKey],
];
console.log(`| ${sites.length} sites | Of | Plain | With noise removal |\n|---|---|---|---|`);
for (const [title, among, holds] of rows) {
  const steps = MODES.map((mode) => outcomes[mode].filter(among));
  console.log(
    `| ${title} | ${steps[0]!.length} | ${steps.map((some) => some.filter(holds).length).join(" | ")} |`,
  );
}
for (const one of list ? outcomes.off.filter(({ alert }) => alert) : []) {
  const { site, file, label, weight = label, key, alert } = one,
    missed = key && !holdsKey(one) ? ` MISSES ${key}` : "";
  console.log(
    `${site}/${file} ${weight} ${alert!.rank!.importance} (${alert!.rank!.reason})${missed}: ${alert!.title}`,
  );
}
