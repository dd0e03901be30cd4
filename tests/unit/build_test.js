import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { loadLate } from "../../scripts/build.ts";

Deno.test("the build fails when a patch of the bundle no longer matches", () => {
  const lazy = 'await import("./chunk-A1.js")';
  const shim = 'import{createRequire as __deno_internal_createRequire} from "node:module";';
  assert.equal(loadLate([lazy, shim])[0], 'await import(String("./chunk-A1.js"))');
  assert.throws(() => loadLate([lazy, shim.replace("__deno_internal_", "")]), /createRequire/);
  assert.throws(() => loadLate([shim]), /Nothing in the bundle matches/);
});

Deno.test("zod is imported as a namespace, since its `z` object would keep every locale in the bundle", () => {
  const sources = globSync(`${import.meta.dirname}/../../src/**/*.ts`);
  assert.ok(sources.length > 0);
  assert.deepEqual(sources.filter((path) => /^import \{ z\b/m.test(Deno.readTextFileSync(path))), []);
});

const read = (path) => Deno.readTextFileSync(`${import.meta.dirname}/../../${path}`);

Deno.test("the bundle's require gives built-in modules, and searches no folder for another", () => {
  const shim = 'import{createRequire as __deno_internal_createRequire} from "node:module";';
  const [, patched] = loadLate(['import("./a.js")', shim]);
  const require = new Function(`${patched} return __deno_internal_createRequire`)()(import.meta.url);
  assert.equal(require("fs").globSync, globSync);
  assert.throws(() => require("./build_test.js"), /Cannot find module/);
});

Deno.test("the README's commands name the Deno in .dvmrc, which nothing that builds repeats", () => {
  const version = read(".dvmrc").trim();
  assert.deepEqual(new Set(read("README.md").match(/(?<=deno[@ ])\d[\d.]+\d/gi)), new Set([version]));
  for (
    const path of [
      ".ci/run",
      "Dockerfile",
      "scripts/package.ts",
      ".github/workflows/release.yml",
      "docs/reference/install.md",
    ]
  ) {
    assert.ok(!read(path).includes(version), path);
  }
});

Deno.test("no workflow uses a version of an action that runs on Node 20", () => {
  const firstOnNode24 = {
    "actions/checkout": 5,
    "actions/upload-artifact": 6,
    "actions/download-artifact": 7,
    "denoland/setup-deno": 2,
    "mamba-org/setup-micromamba": 3,
  };
  const workflows = read(".github/workflows/ci.yml") + read(".github/workflows/release.yml");
  const uses = [...workflows.matchAll(/uses: (\S+)@v(\d+)/g)];
  assert.ok(uses.length > 0);
  for (const [line, action, major] of uses) assert.ok(Number(major) >= firstOnNode24[action], line);
});

// The minifier puts a value that is used once in the place of that use, even if `using` declared it.
Deno.test("nothing that must be disposed of is written so that the minifier would leave it open", () => {
  const usedAtOnce = /using (\w+) = .*;\n\s*(?:return |await |const \w+ = |!)*\1\.(?!.*\b\1\b).*;\n\s*\}/;
  const files = globSync(`${import.meta.dirname}/../../src/**/*.ts`);
  assert.ok(files.length > 100);
  assert.deepEqual(
    files.filter((file) => usedAtOnce.test(Deno.readTextFileSync(file))),
    [],
    "write `const x = ...; using _closed = x;`",
  );
});
