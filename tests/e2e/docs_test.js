import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { Args } from "../../src/cli/args.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { GLOBAL_FLAGS } from "../../src/cli/global_flags.ts";
import { EVENT_TYPES } from "../../src/core/events.ts";
import { BIN, e2e } from "../support/monitor.js";
import { policy } from "../support/parts.js";

const root = join(import.meta.dirname, "../..");
const read = (path) => Deno.readTextFileSync(join(root, path));
const PAGES = ["README.md", ...globSync("docs/**/*.md", { cwd: root })];
const examplesIn = (path) =>
  [...read(path).matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) =>
    block.replaceAll("\\\n", "").match(/^monitor .*/gm) ?? []
  );

// The other pages' examples need a browser, a channel or a file, and have tests of their own.
const RUNNABLE = "auto commands watches parts audit security sections groups evidence backup past".split(" ");

for (const path of RUNNABLE.map((name) => `docs/reference/${name}.md`)) {
  e2e(`the commands in ${path} work, in order`, async (monitor, site) => {
    for (const page of ["/", "/pricing", "/news"]) {
      site.set(page, () => `<main>Price: ${site.requests.length}</main>`);
    }
    site.set("/privacy", policy());
    site.set("/status", "<p>API: up</p><p>Last updated: 10:00</p>");
    site.set("/plans", "<h2>Free</h2><p>Price: $0</p><h2>Pro</h2><p>Price: $19</p>");
    site.set("/kettle", "<h1>Kettle</h1><p class=price>€59.90</p><button>Add to cart</button>");
    const jobs = ["Night baker", "Shop manager", "Delivery driver"].map((job, i) =>
      `<li><a href="/jobs/${i}">${job}</a>, full time`
    );
    site.set("/jobs", `<main><h1>Jobs</h1><ul>${jobs.join("")}</ul></main>`);
    const script = examplesIn(path).join("\n").replaceAll("https://example.com", site.origin);
    assert.ok(script.length > 0);
    assert.doesNotMatch(script.replaceAll(site.origin, ""), /:\/\//, "an example must use example.com");
    const args = ["-ec", `monitor() { "$0" "$@"; }\n${script}`, BIN];
    const { code, stderr } = await new Deno.Command("sh", {
      args,
      cwd: monitor.dir,
      env: monitor.env,
      clearEnv: true,
    }).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
  });
}

const loadCommands = async () =>
  new Map(await Promise.all([...COMMANDS].map(async ([name, [, load]]) => [name, (await load()).command])));

Deno.test("every example in the docs and the help names a real command and real flags", async () => {
  const commands = await loadCommands();
  for (
    const example of [
      ...PAGES.flatMap(examplesIn),
      ...[...commands.values()].flatMap(({ examples }) => examples),
    ]
  ) {
    const words = example.slice(example.indexOf("monitor ")).split(/ [|>#]/)[0].match(
      /(?:'[^']*'|"[^"]*"|\S)+/g,
    ).slice(1);
    const name = words.find((word) => commands.has(word));
    assert.ok(name ?? words[0].startsWith("--"), example);
    assert.doesNotThrow(() => new Args(words, { ...GLOBAL_FLAGS, ...commands.get(name)?.flags }), example);
  }
});

Deno.test("every flag that the README and the guide name is a real one", async () => {
  const tables = [GLOBAL_FLAGS, ...[...(await loadCommands()).values()].map(({ flags }) => flags)];
  const real = new Set(tables.flatMap(Object.keys));
  for (const path of PAGES.filter((path) => path === "README.md" || path.startsWith("docs/guide/"))) {
    assert.deepEqual(
      read(path).match(/(?<=[`\s]--)[a-z][a-z-]*[a-z](?=[`\s])/g).filter((flag) => !real.has(flag)),
      [],
      path,
    );
  }
});

const proseOf = (path) => read(path).replace(/^```[^]*?^```/gm, "");

/** Each link to a file of ours, as its path from the root and perhaps its anchor. */
const linksIn = (path) =>
  [...proseOf(path).matchAll(/\]\(([^:)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
    target: file ? join(dirname(path), file) : path,
    anchor,
  }));

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (path) =>
  proseOf(path).match(/(?<=^#+ ).*/gm).map((heading) =>
    heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
  );

Deno.test("every link between the pages leads to a file, and to a heading if it names one", () => {
  const isSound = ({ target, anchor }) =>
    existsSync(join(root, target)) && (!anchor || anchorsIn(target).includes(anchor));
  const links = PAGES.flatMap((path) => linksIn(path).map((link) => ({ path, ...link })));
  assert.deepEqual(links.filter((link) => !isSound(link)), []);
});

Deno.test("the README or the reference's index lists each page", () => {
  const listed = ["README.md", "docs/reference/README.md"].flatMap(linksIn).map(({ target }) => target);
  assert.deepEqual(PAGES.filter((path) => !listed.includes(path)), []);
});

Deno.test("the log's format names every type of event", () => {
  assert.deepEqual(
    EVENT_TYPES.filter((type) => !read("docs/reference/log-format.md").includes(`\`${type}\``)),
    [],
  );
});
