import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "../..");
const read = (path) => Deno.readTextFileSync(join(root, path));
const slashed = (path) => path.replaceAll("\\", "/");
const sources = globSync("src/**/*.{ts,tsx}", { cwd: root }).map(slashed);
const layerOf = (file) => file.split("/")[1];
const resolve = (file, path) => slashed(join(dirname(file), path));
const importsOf = (file) =>
  [...read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => resolve(file, path));

/** The table in the architecture page is the rule. */
const allowed = new Map(
  [...read("docs/architecture.md").matchAll(/^\| (`src\/.*?)\|.*\|(.*)\|$/gm)].flatMap((
    [, folders, imports],
  ) =>
    [...folders.matchAll(/src\/(\w+)/g)].map((
      [, folder],
    ) => [folder, [folder, "util", ...imports.match(/\w+/g)]])
  ),
);

Deno.test("each folder imports only the layers that the architecture allows it", () => {
  assert.ok(sources.length > 50);
  for (const file of sources) {
    assert.ok(allowed.has(layerOf(file)), `docs/architecture.md has no row for ${file}`);
    for (const target of importsOf(file)) {
      assert.ok(allowed.get(layerOf(file)).includes(layerOf(target)), `${file} imports ${target}`);
    }
  }
});

Deno.test("outside the store, only its front door is imported", () => {
  const used = sources.filter((file) => layerOf(file) !== "store").flatMap(importsOf);
  assert.deepEqual(
    new Set(used.filter((target) => layerOf(target) === "store")),
    new Set(["src/store/store.ts"]),
  );
});

/** The public members of what `app` hands to a front end whose types come from a layer that it may not import. */
function closedMembers(layer) {
  return ["src/app/context.ts", "src/app/runtime.ts"].flatMap((file) => {
    const closedTypes = [...read(file).matchAll(/import (?:type )?\{([^}]*)\} from "(\.[^"]+)"/g)]
      .filter(([, , path]) => !allowed.get(layer).includes(layerOf(resolve(file, path))))
      .flatMap(([, names]) => names.match(/[A-Z]\w+/g));
    return [...read(file).matchAll(/^ {2}(?:readonly |get |async )*(\w+)(.*)$/gm)]
      .filter(([, , signature]) => closedTypes.some((type) => new RegExp(`\\b${type}\\b`).test(signature)))
      .map(([, name]) => name);
  });
}

/** Those of `members` that some code takes from an object, by a dot, by a key or by destructuring. */
function reachesIn(code, members) {
  const bare = code.replace(/\/\*[^]*?\*\/|\/\/ .*/g, "");
  return members.filter((name) => {
    // Streams have these two as well.
    const owner = name === "read" || name === "write" ? "(?:[cC]ontext|\\))" : "[\\w)]";
    return new RegExp(
      `${owner}[?!]?(?:\\.${name}\\b|\\["${name}"\\])|\\{[^{}()=;"\`]*\\b${name}\\b[^{}()=;"\`]*\\}(?: = \\w*[cC]ontext|: Context)`,
    )
      .test(bare);
  });
}

Deno.test("no front end reaches a lower layer through a member", () => {
  const members = closedMembers("mcp");
  for (
    const [code, reached] of [
      ["reviewState(context.store.db)", "store"],
      ["call.context.read((tx) => tx.log.head())", "read"],
      ["const { caller, existingStore } = context;", "existingStore"],
      ["await runtime.observer()", "observer"],
    ]
  ) assert.deepEqual(reachesIn(code, members), [reached]);
  for (const file of sources.filter((file) => allowed.get(layerOf(file)).slice(1).includes("app"))) {
    assert.deepEqual(reachesIn(read(file), closedMembers(layerOf(file))), [], file);
  }
});

Deno.test("no module imports itself by way of others", () => {
  const clear = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path.slice(path.indexOf(file)), file].join(" -> "));
    if (clear.has(file)) return;
    for (const target of importsOf(file)) visit(target, [...path, file]);
    clear.add(file);
  };
  for (const file of sources) visit(file, []);
});

Deno.test("`check`, `run` and the commands that only read the store do not load the phrase lists", () => {
  for (const name of ["check", "run", "inbox", "ack", "show", "list", "status", "history", "report"]) {
    const loaded = new Set(["src/cli/execute.ts", `src/cli/commands/${name}.ts`]);
    for (const file of loaded) {
      const imports = read(file).matchAll(/^(?:import|export) (?!type )[^;"=]*from "(\.[^"]+)"/gm);
      for (const [, path] of imports) loaded.add(resolve(file, path));
    }
    assert.ok(loaded.size > 50 && !loaded.has("src/language/languages.ts"), name);
  }
});

Deno.test("a migration uses no code that may change", () => {
  assert.doesNotMatch(read("src/store/migrations.ts"), /\bimport\b/);
});

Deno.test("the layers up to the suggestions use no clock and no I/O", () => {
  const layers = [...allowed.keys()], pure = layers.slice(0, layers.indexOf("suggest") + 1);
  assert.ok(pure.includes("core") && pure.includes("kinds"));
  for (const file of sources.filter((path) => pure.includes(layerOf(path)))) {
    assert.doesNotMatch(
      read(file),
      /\bDeno\.\w|Date\.now|new Date\(\)|performance\.now|\bfetch\(|node:(fs|net|http)/,
      file,
    );
  }
});
