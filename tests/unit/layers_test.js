import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "../..");
const read = (path) => Deno.readTextFileSync(join(root, path));
const sources = globSync("src/**/*.ts", { cwd: root }).map((path) => path.replaceAll("\\", "/"));

/** The table in the architecture page is the rule. */
const allowed = new Map(
  [...read("docs/architecture.md").matchAll(/^\| (`src\/.*?)\|.*\|(.*)\|$/gm)].flatMap((
    [, folders, imports],
  ) => [...folders.matchAll(/src\/(\w+)/g)].map(([, folder]) => [folder, imports.match(/\w+/g)])),
);

Deno.test("each folder imports only the layers that the architecture allows it", () => {
  assert.ok(sources.length > 50);
  for (const file of sources) {
    const layer = file.split("/")[1];
    assert.ok(allowed.has(layer), `docs/architecture.md has no row for src/${layer}`);
    for (const [, path] of read(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      const target = join(dirname(file), path).split(/[\\/]/)[1];
      assert.ok(target === layer || allowed.get(layer).includes(target), `${file} imports ${path}`);
    }
  }
});

Deno.test("the core and the extraction use no clock and no I/O", () => {
  for (const file of sources.filter((path) => /^src\/(core|extract)\//.test(path))) {
    assert.doesNotMatch(
      read(file),
      /\bDeno\.\w|Date\.now|new Date\(\)|performance\.now|\bfetch\(|node:(fs|net|http)/,
      file,
    );
  }
});
