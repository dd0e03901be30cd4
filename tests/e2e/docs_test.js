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
for (
  const path of [
    "README.md",
    ...[
      "auto",
      "commands",
      "watches",
      "parts",
      "audit",
      "security",
      "sections",
      "groups",
      "evidence",
      "backup",
      "past",
    ].map((
      name,
    ) => `docs/reference/${name}.md`),
  ]
) {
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

Deno.test("every example in the docs and the help names a real command and real flags", async () => {
  const commands = new Map(
    await Promise.all([...COMMANDS].map(async ([name, [, load]]) => [name, (await load()).command])),
  );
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

Deno.test("every link between the pages leads somewhere, and the README lists each page", () => {
  for (const path of PAGES) {
    for (const [, target] of read(path).matchAll(/\]\(([^:)#]+)[^:)]*\)/g)) {
      assert.ok(existsSync(join(root, dirname(path), target)), `${path} links to ${target}`);
    }
    assert.ok(path === "README.md" || read("README.md").includes(`(${path})`), path);
  }
});

Deno.test("the log's format names every type of event", () => {
  assert.deepEqual(
    EVENT_TYPES.filter((type) => !read("docs/reference/log-format.md").includes(`\`${type}\``)),
    [],
  );
});
