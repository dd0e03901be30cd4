/**
 * Plays each page of the guide from top to bottom, on a store of its own.
 *
 * - In a `console` block, a line that starts with `$` is run, and the lines after it are what it must print.
 * - `<!-- scene: NAME -->` changes the sites, or does one of the `ACTS`. A `text` block after it is what that gives.
 *
 * `UPDATE_FIXTURES=1` writes what was printed into the pages.
 */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { globSync } from "node:fs";
import { join } from "node:path";
import { startGuideSites } from "../support/guide_sites.js";
import { connect } from "../support/mcp.js";
import { newMonitor } from "../support/monitor.js";
import { attempt, needs } from "../support/programs.js";

const root = join(import.meta.dirname, "../..");
const read = (path) => Deno.readTextFileSync(join(root, path));
const GUIDE = globSync("docs/guide/*.md", { cwd: root });
const MAX_WORDS = 6000, MAX_WORDS_OF_A_PAGE = 650;

/** A command and its output, or a scene and perhaps its text. The last group is what the page shows. */
const STEP =
  /^\$ (?<command>(?:.*\\\n)*.*)\n(?<printed>(?:(?!\$ |```).*\n)*)|^<!-- scene: (?<scene>.*) -->\n(?:\n```text\n(?<given>[^]*?)(?=^```))?/dgm;

/** Times, ports, tokens, keys and the system's user, which differ from one run to the next. */
const VARYING = [
  // A digest's hour is the reader's choice, so only its day varies.
  /(?<=digest is due )[\d-]+/,
  /\d{4}-\d\d-\d\dT[\d:.]+Z/,
  /(?<= in )[\d.]+(?= s:)/,
  /(?<=127\.0\.0\.1:)\d+/,
  /(?<=token=|join#)\S+/,
  /monitor\/[\da-f-]{36}\S+/,
  /(?<=cli:)[\w.-]*\w/,
];
const steady = (text) => VARYING.reduce((rest, pattern) => rest.replace(new RegExp(pattern, "g"), "…"), text);

/** The scenes in which somebody else than the reader does something. */
const ACTS = {
  "the phone shows": ({ sites }) => {
    const { headers, body } = sites.requests.findLast(({ method }) => method === "POST");
    const title = Buffer.from(headers.title.split("?")[3], "base64");
    return `${title}\n${body}\n`;
  },
  "the agent watches the kettle": async ({ monitor }) => {
    await using agent = await connect(monitor);
    const result = await agent.call("check_url", {
      name: "kettle",
      url: "https://shop.example/kettle",
      when_price: ["drop"],
    });
    assert.equal(result.status, "baseline_created");
  },
  "the agent asks for the week's news": async ({ monitor }) => {
    await using agent = await connect(monitor);
    const { lines } = await agent.call("list_notifications", { summary: true, since: "7d" });
    return `${lines.join("\n")}\n`;
  },
};

/** What a terminal shows of a command, without colours and progress. */
async function printedBy(monitor, typed) {
  const command = typed.replaceAll("//ntfy.sh/", "//ntfy.example/");
  assert.doesNotMatch(command, /https?:\/\/(?![a-z]+\.example\/)/, "A command may name only example sites.");
  const line = `monitor() { "$MONITOR" "$@"; }; { ${command}; } 2>errors; cat errors`;
  const { stdout } = await attempt("script", ["--quiet", "--command", line, "/dev/null"], {
    cwd: monitor.dir,
    env: { ...monitor.env, MONITOR: monitor.bin, NO_COLOR: "1", TZ: "UTC" },
    clearEnv: true,
  });
  return stdout.replaceAll("\r\n", "\n").replaceAll(monitor.dir, "/home/you");
}

/** `monitor serve` does not end by itself, and its usual port may be taken. */
async function greetingOf(monitor) {
  const server = monitor.spawn(["serve", "--listen", "127.0.0.1:0"]);
  const greeting = await server.firstOutput;
  server.kill("SIGTERM");
  await server.done;
  return greeting;
}

async function play({ command, scene }, monitor, sites) {
  if (command === "monitor serve") return await greetingOf(monitor);
  if (command) return await printedBy(monitor, command);
  return scene in ACTS ? await ACTS[scene]({ monitor, sites }) : sites.change(scene);
}

for (const path of ["README.md", ...GUIDE]) {
  Deno.test(`${path} shows what its commands print`, needs("script", "openssl"), async () => {
    using monitor = newMonitor();
    await using sites = await startGuideSites(monitor);
    const page = read(path);
    let real = "", copied = 0;
    for (const { groups, indices } of page.matchAll(STEP)) {
      const output = await play(groups, monitor, sites) ?? "";
      const [start, end] = indices.groups.printed ?? indices.groups.given ?? [indices[0][1], indices[0][1]];
      const shown = page.slice(start, end);
      real += page.slice(copied, start) + (steady(shown) === steady(output) ? shown : output);
      copied = end;
    }
    assert.ok(copied > 0, "The page has no command.");
    real += page.slice(copied);
    if (Deno.env.get("UPDATE_FIXTURES")) Deno.writeTextFileSync(join(root, path), real);
    else assert.equal(page, real);
  });
}

Deno.test("the guide is short", () => {
  const sizes = GUIDE.map((path) => [path, read(path).match(/\S+/g).length]);
  assert.deepEqual(sizes.filter(([, words]) => words > MAX_WORDS_OF_A_PAGE), []);
  const total = sizes.reduce((sum, [, words]) => sum + words, 0);
  assert.ok(total < MAX_WORDS, `It has ${total} words.`);
});

Deno.test("what the guide has in bold are the app's own words", () => {
  const app = globSync(["src/ui/**/*.{ts,tsx}", "src/web/labels.ts"], { cwd: root }).map(read).join("\n");
  const bold = GUIDE.flatMap((path) => [...read(path).matchAll(/\*\*([^*]+)\*\*/g)]);
  assert.ok(bold.length > 0);
  assert.deepEqual(
    bold.map(([, words]) => words.replaceAll(/\s+/g, " ")).filter((words) => !app.includes(words)),
    [],
  );
});
