import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "../../scripts/runtime.ts";
import { receiver } from "../support/alerts.js";
import { CA_FILE, page, startSite } from "../support/site.js";
import { attempt, needs, succeed } from "../support/programs.js";

const textOf = (page) => Deno.readTextFileSync(join(ROOT, `docs/reference/${page}.md`));
const blocks = (language, page = "scheduling") =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

/** Installs from a copy of the project, with a copy of Deno, and then deletes both. */
async function installAndClear(home) {
  const clone = join(home, "clone"), deno = join(home, "npx-cache", "deno");
  for (const name of ["deno.json", "deno.lock", "main.ts", "src", "scripts"]) {
    cpSync(join(ROOT, name), join(clone, name), { recursive: true });
  }
  cpSync(Deno.realPathSync(Deno.execPath()), deno);
  await succeed(deno, ["task", "install"], { cwd: clone, env: { DENO_INSTALL_ROOT: join(home, ".deno") } });
  for (const name of ["clone", "npx-cache"]) Deno.removeSync(join(home, name), { recursive: true });
}

Deno.test("an installed monitor needs no clone and no Deno, and the scheduling recipes run it", async (t) => {
  const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "monitor home " }));
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => Deno.remove(home, { recursive: true }));
  const site = cleanup.use(await startSite());
  await installAndClear(home);

  const env = {
    HOME: home,
    PATH: "/usr/bin:/bin",
    MONITOR_ALLOW_PRIVATE: "127.0.0.1",
    MONITOR_CA_FILE: CA_FILE,
  };
  const bare = (more = {}) => ({ cwd: home, clearEnv: true, env: { ...env, ...more } });
  const monitor = join(home, ".deno/bin/monitor");
  await succeed(monitor, ["add", site.set("/", page("one")), "--name", "news"], bare({ PATH: "" }));

  await t.step("cron's lines are silent until something changes", async () => {
    const [run, report] = blocks("crontab")[0].trim().split("\n").map((
      line,
    ) => ["-c", line.replace(/^(\S+ ){5}/, "")]);
    for (const line of [run, run, report]) {
      assert.deepEqual(await attempt("/bin/sh", line, bare()), { code: 0, stdout: "", stderr: "" });
    }
    assert.match(Deno.readTextFileSync(join(home, "monitor.html")), /2 checks/);
    site.set("/", page("two"));
    assert.match(await succeed("/bin/sh", run, bare()), /news: changed.*- one.*\+ two/s);
    assert.ok(existsSync(join(home, ".local/share/monitor/state.sqlite3")));
  });

  await t.step({
    name: "systemd accepts the units, and the service's command finds a change",
    ...needs("systemd-analyze"),
    async fn() {
      const [service, timer] = blocks("ini");
      Deno.writeTextFileSync(join(home, "monitor.service"), service);
      Deno.writeTextFileSync(join(home, "monitor.timer"), timer);
      Deno.writeTextFileSync(join(home, "monitor-serve.service"), blocks("ini", "serve")[0]);
      const args = ["--user", "verify", "./monitor.service", "./monitor.timer", "./monitor-serve.service"];
      const { code, stderr } = await attempt("systemd-analyze", args, bare({ XDG_RUNTIME_DIR: home }));
      assert.equal(code, 0, stderr);
      // A misspelt key is only a warning.
      assert.doesNotMatch(stderr, /monitor(-serve)?\.(service|timer)/);
      const [program, ...words] = /^ExecStart=(.*)/m.exec(service)[1].split(" ");
      site.set("/", page("three"));
      assert.match(await succeed(program.replace("%h", home), words, bare()), /\+ three/);
    },
  });

  await t.step(
    "the workflow uses its secrets and its channel, on a first run and on later ones",
    async () => {
      const workflow = parse(blocks("yaml")[0]);
      const hook = receiver(site), secrets = { ALERTS: hook.url, TOKEN: "t0ken" };
      const withSecrets = (variables = {}) =>
        JSON.parse(
          JSON.stringify(variables).replace(/\$\{\{ secrets\.(\w+) \}\}/g, (_, name) => secrets[name]),
        );
      const header = "Authorization: Bearer ${MONITOR_SECRET_TOKEN}";
      await succeed(monitor, ["edit", "news", "--header", header], bare());
      const watches = await succeed(monitor, ["export"], bare());
      let cache;
      for (const [text, badEntry] of [["before", ""], ["after", ""], ["last", "  - name: no URL\n"]]) {
        site.set(
          "/",
          ({ headers }) => headers.authorization === "Bearer t0ken" ? page(text) : { status: 401 },
        );
        const cwd = Deno.makeTempDirSync({ dir: home });
        Deno.writeTextFileSync(join(cwd, "watches.yaml"), watches + badEntry);
        let failure;
        for (const step of workflow.jobs.run.steps) {
          const { run, uses = "", with: { path } = {} } = step;
          if (failure && !step.if) {
            continue;
          }
          if (run?.startsWith("monitor")) {
            const variables = {
              ...workflow.env,
              ...withSecrets(step.env),
              PATH: `${home}/.deno/bin:${env.PATH}`,
            };
            const result = await attempt("/bin/sh", ["-ec", run], { ...bare(variables), cwd });
            if (result.code !== 0) failure = `${run}: ${result.stderr}`;
          }
          if (uses.includes("cache/restore") && cache) cpSync(cache, join(cwd, path), { recursive: true });
          if (uses.includes("cache/save")) {
            cpSync(join(cwd, path), cache = `${cwd}-cache`, {
              recursive: true,
            });
          }
          if (uses.includes("upload-artifact")) {
            assert.equal(
              Deno.readTextFileSync(join(cwd, path)).includes(`<ins>${text}</ins>`),
              text !== "before",
            );
          }
        }
        assert.match(failure ?? "passed", badEntry ? /^monitor import/ : /^passed$/);
      }
      assert.deepEqual(hook.accepted.map(({ added }) => added), [["after"], ["last"]]);
      for (const { name, isFile } of Deno.readDirSync(cache)) {
        if (isFile) assert.doesNotMatch(Deno.readTextFileSync(join(cache, name)), /t0ken|\/hook/);
      }
    },
  );

  await t.step("an upgrade keeps the last copy and no older one", async () => {
    const copies = join(home, ".deno/lib/monitor");
    const [{ name: first }] = Deno.readDirSync(copies);
    Deno.mkdirSync(join(copies, "copy-older"));
    await installAndClear(home);
    const names = [...Deno.readDirSync(copies)].map(({ name }) => name);
    assert.deepEqual([names.length, names.includes(first), names.includes("copy-older")], [2, true, false]);
    assert.match(await succeed(monitor, ["list"], bare()), /news/);
  });

  await t.step("another program of the same name is left alone", async () => {
    Deno.writeTextFileSync(monitor, "theirs");
    await assert.rejects(installAndClear(home), /is another program/);
    assert.equal(Deno.readTextFileSync(monitor), "theirs");
  });
});

Deno.test("actionlint accepts the scheduling workflow", needs("actionlint"), async () => {
  const file = Deno.makeTempFileSync({ suffix: ".yml" });
  Deno.writeTextFileSync(file, blocks("yaml")[0]);
  await succeed("actionlint", [file]).finally(() => Deno.removeSync(file));
});
