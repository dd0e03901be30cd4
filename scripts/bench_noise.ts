/**
 * `deno run -A scripts/bench_noise.ts HISTORIES`: replays labelled page histories through the executable, with
 * noise removal on and off, with and without muting each false alert as it arrives, and prints how many
 * steps of each label alerted.
 *
 * HISTORIES has a folder for each page, with its captures in UTF-8 and a `labels.json` such as
 * `{"first": {"file": "00.html"}, "steps": [{"file": "01.html", "label": "real", "must_mention": "2.5.16"}]}`.
 * A step is `real` if a reader would want an alert, `noise` if nobody would, `same` if only the markup changed, and
 * `unsure` if people would differ. `must_mention` is text that a real step's diff must hold.
 */
import { join } from "node:path";
import { build } from "./build.ts";
import { ROOT } from "./runtime.ts";

interface Step {
  file: string;
  label: "real" | "noise" | "same" | "unsure";
  must_mention?: string;
}

interface Result {
  name: string;
  status: string;
  notification_seq: number | null;
  added?: string[];
  removed?: string[];
}

const MUTING = ", muting";
const MODES = ["auto", "off", `auto${MUTING}`, `off${MUTING}`];

const [folder] = Deno.args;
if (!folder) {
  console.error("Usage: deno run -A scripts/bench_noise.ts HISTORIES");
  Deno.exit(2);
}
const histories = [...Deno.readDirSync(folder)].filter((entry) => entry.isDirectory).map(({ name }) => {
  const labels: { first: { file: string }; steps: Step[] } = JSON.parse(
    Deno.readTextFileSync(join(folder, name, "labels.json")),
  );
  return { name, steps: labels.steps, files: [labels.first, ...labels.steps].map(({ file }) => file) };
}).sort((a, b) => a.name < b.name ? -1 : 1);

const bin = Deno.env.get("MONITOR_BIN") ?? await build(join(ROOT, "dist"));
const work = await Deno.makeTempDir();
let round = 0;
const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
  const { name, files } = histories[Number(new URL(request.url).pathname.slice(1))]!;
  const page = await Deno.readFile(join(folder, name, files[round] ?? files.at(-1)!));
  return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
});

async function monitor(...args: string[]): Promise<{ results: Result[]; error?: unknown }> {
  const flags = [
    "--json",
    "--state-path",
    join(work, "state.sqlite3"),
    "--allow-http",
    "--allow-private",
    "127.0.0.1",
  ];
  const { success, stdout } = await new Deno.Command(bin, { args: [...flags, ...args], stderr: "inherit" })
    .output();
  const text = new TextDecoder().decode(stdout);
  // A refusal to mute is an answer: the false alerts that follow it count.
  const refused = args[0] === "mute" && text.includes('"cannot_mute"');
  if (!success && !refused) throw new Error(`monitor ${args.join(" ")} failed: ${text.slice(0, 2_000)}`);
  return JSON.parse(text);
}

const outcomes: { mode: string; where: string; label: string; alerted: boolean; mentioned: boolean }[] = [];
try {
  for (const [i, { name }] of histories.entries()) {
    for (const mode of MODES) {
      await monitor(
        "add",
        `http://127.0.0.1:${server.addr.port}/${i}`,
        "--name",
        `${name} ${mode}`,
        "--noise",
        mode.replace(MUTING, ""),
      );
    }
  }
  for (; histories.some(({ files }) => round < files.length); round++) {
    const { results } = await monitor("run", "--all");
    for (const { name, steps } of histories) {
      const step = steps[round - 1];
      if (!step) continue;
      for (const mode of MODES) {
        const { status, notification_seq, added = [], removed = [] } = results.find((result) =>
          result.name === `${name} ${mode}`
        )!;
        const alerted = status === "changed";
        const mentioned = alerted &&
          [...added, ...removed].some((line) => line.includes(step.must_mention ?? ""));
        outcomes.push({ mode, where: `${name}/${step.file}`, label: step.label, alerted, mentioned });
        if (alerted && mode.endsWith(MUTING) && (step.label === "noise" || step.label === "same")) {
          const { error } = await monitor("mute", `${notification_seq}`);
          if (error) console.error(`Not muted (${mode}): ${name}/${step.file}`);
        }
      }
    }
  }
} finally {
  await server.shutdown();
  await Deno.remove(work, { recursive: true });
}

type Outcome = typeof outcomes[number];
const rows: [string, Step["label"], (outcome: Outcome) => boolean][] = [
  ["`real`, alerted", "real", ({ alerted }) => alerted],
  ["`real`, with the expected words in the recorded diff", "real", ({ mentioned }) => mentioned],
  ["`noise`, silent", "noise", ({ alerted }) => !alerted],
  ["`same`, silent", "same", ({ alerted }) => !alerted],
  ["`unsure`, alerted", "unsure", ({ alerted }) => alerted],
];
console.log(`| Steps | Of | ${MODES.join(" | ")} |\n|---|---|${"---|".repeat(MODES.length)}`);
for (const [title, label, holds] of rows) {
  const steps = MODES.map((mode) => outcomes.filter((one) => one.mode === mode && one.label === label));
  console.log(
    `| ${title} | ${steps[0]!.length} | ${steps.map((all) => all.filter(holds).length).join(" | ")} |`,
  );
}
console.log();
for (const { mode, where, label, alerted, mentioned } of outcomes) {
  const listed = mode === "auto" || (mode.endsWith(MUTING) && label === "real");
  if (!listed || label === "unsure" || (label === "real" ? mentioned : !alerted)) continue;
  console.log(
    `${label !== "real" ? "False alert" : alerted ? "Words not in the diff" : "Missed"} (${mode}): ${where}`,
  );
}
