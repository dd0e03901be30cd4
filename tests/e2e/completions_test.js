import assert from "node:assert/strict";
import { join } from "node:path";
import { COMMANDS } from "../../src/cli/commands.ts";
import { e2e } from "../support/monitor.js";
import { needs, succeed } from "../support/programs.js";

/** What is typed before Tab, and what the last word becomes. */
const CASES = [
  ["complet", "completions"],
  ["--json repo", "report"],
  ["--state-path log repo", "report"],
  ["--state-path=log repo", "report"],
  ["--allow-pr", "--allow-private"],
  ["ack --thr", "--through-seq"],
  ["diff news --ra", "--raw"],
  ["inbox --thr", "--thr"],
  ["inbox --watch report --statu", "--status"],
  ["list --ca-", "--ca-file"],
  ["edit --no-igno", "--no-ignore-order"],
  ["check --adapter b", "browser"],
  ["report --format=a", "--format=atom"],
  ["channel rem", "remove"],
  ["completions z", "zsh"],
  ["report --out some", "something.html"],
  ["report -o some", "something.html"],
  ["backup some", "something.html"],
  ["--state-path some", "something.html"],
  ["report --limit some", "some"],
  ["status some", "some"],
];

/** Types at a real prompt through zsh's pseudo-terminal module. The first argument starts the shell. */
const TYPIST = `
zmodload zsh/zpty
zpty shell $1
for line in "\${@:2}"; do
  zpty -w shell $line
  zpty -r shell seen '*<typed>*' || exit 1
done
zpty -d shell`;

async function prepare(monitor, shell, file) {
  const { code, stdout } = await monitor.run("completions", shell);
  assert.equal(code, 0);
  Deno.writeTextFileSync(join(monitor.dir, file), stdout);
  Deno.writeTextFileSync(join(monitor.dir, "something.html"), "");
  return {
    cwd: monitor.dir,
    clearEnv: true,
    env: { PATH: monitor.env.PATH, HOME: monitor.dir, TERM: "vt100" },
  };
}

for (
  const [how, shell, start, load] of [
    ["bash", "bash", "bash --norc -i", "source ./_monitor"],
    ["zsh, sourced,", "zsh", "zsh -f -i", "autoload compinit; compinit -u -D; source ./_monitor"],
    ["zsh, from fpath,", "zsh", "zsh -f -i", "fpath+=($PWD); autoload compinit; compinit -u -D"],
  ]
) {
  e2e(`${how} completes commands, flags, choices and files`, async (monitor) => {
    const options = await prepare(monitor, shell, "_monitor");
    const record = `monitor() { printf '%s\\n' "\${@: -1}" >>words; printf '<%s>\\n' typed; }`;
    const lines = [`${load}; ${record}; monitor ready`, ...CASES.map(([typed]) => `monitor ${typed}\t`)];
    await succeed("zsh", ["-f", "-c", TYPIST, "typist", start, ...lines], {
      ...options,
      signal: AbortSignal.timeout(60_000),
    });
    const words = Deno.readTextFileSync(join(monitor.dir, "words")).trim().split("\n");
    // After a flag that takes a value, zsh adds the equals sign.
    assert.deepEqual(words.map((word) => word.replace(/=$/, "")), [
      "ready",
      ...CASES.map(([, word]) => word),
    ]);
  }, needs("zsh", shell));
}

e2e("fish completes commands, flags, choices and files", async (monitor) => {
  const options = await prepare(monitor, "fish", "monitor.fish");
  const offers = async (typed) => {
    const args = ["--no-config", "-c", "source monitor.fish; complete -C $argv[1] 2>&1", `monitor ${typed}`];
    return (await succeed("fish", args, options)).split("\n").filter(Boolean).map((line) =>
      line.split("\t")[0]
    );
  };
  assert.deepEqual((await offers("")).sort(), [...COMMANDS.keys()].sort());
  for (const [typed, word] of CASES) {
    const last = typed.split(" ").at(-1);
    // It also offers looser matches, after those that start as typed.
    const found = (await offers(typed)).filter((offer) => offer.startsWith(last));
    assert.deepEqual(found, word === last ? [] : [word], typed);
  }
}, needs("fish"));

e2e("another shell is wrong usage, and completions make no store", async (monitor) => {
  assert.equal((await monitor.json("completions", "csh")).exit, 2);
  await monitor.ok("completions", "bash");
  assert.deepEqual([...Deno.readDirSync(monitor.dir)], []);
});
