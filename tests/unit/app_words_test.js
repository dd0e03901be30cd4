import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { withoutCommands } from "../../src/ui/state/plain.ts";
import { webAdvice } from "../../src/web/advice.ts";

const root = join(import.meta.dirname, "../..");
const read = (path) => Deno.readTextFileSync(join(root, path));
const commands = Array.from(
  Deno.readDirSync(join(root, "src/cli/commands")),
  ({ name }) => name.split(".")[0],
);
const COMMAND = new RegExp(`(^|[\\s(\`])(--[a-z]{2}|monitor (${commands.join("|")})\\b)`);

/** The texts that are never shown in the app, by their files. */
const ELSEWHERE = {
  "the command line's cures": /^src\/app\/advice\.ts$/,
  "files to download, metrics and alerts":
    /^src\/(report|deliver)\/|^src\/change\/commands|review\/metrics|bundle_format/,
  "Chromium's own flags": /^src\/observe\/browser\/flags/,
  "the help of options": /^src\/core\/options\//,
  "a reason that the app words by its code": /^src\/kinds\/number_rules/,
  "the recovery command": /^src\/ui\/.*sign_in/,
};

/** Every file that the server or the app imports, however indirectly. */
function reachable(files, found = new Set()) {
  for (const file of files.filter((file) => /\.tsx?$/.test(file))) {
    if (found.has(file)) continue;
    found.add(file);
    const paths = Array.from(
      read(file).matchAll(/(?:from |import\(|new URL\()"(\.[^"]+)"/g),
      ([, path]) => path,
    );
    reachable(paths.map((path) => join(dirname(file), path).replaceAll("\\", "/")), found);
  }
  return found;
}

/** A file's texts, with those that are added together as one, and whether each is an error's message. */
function textsIn(file) {
  const texts = [];
  const textOf = (node) =>
    node.type === "BinaryExpression"
      ? textOf(node.left) + textOf(node.right)
      : node.quasis?.map(({ cooked }) => cooked).join("it") ??
        (typeof node.value === "string" ? node.value : "it");
  const isThrown = (node) =>
    !!node && (/Error$|^unreadable$/.test(node.callee?.name ?? "") || isThrown(node.parent));
  const take = (node) => {
    if (node.parent.operator !== "+") texts.push({ file, text: textOf(node), isThrown: isThrown(node) });
  };
  const visitor = {
    Literal: take,
    TemplateLiteral: take,
    JSXText: take,
    "BinaryExpression[operator='+']": take,
  };
  Deno.lint.runPlugin({ name: "texts", rules: { all: { create: () => visitor } } }, file, read(file));
  return texts;
}

Deno.test("every cure has words for the app, with no flag or command", () => {
  const source = read("src/core/cure.ts");
  const names = Array.from(
    source.slice(0, source.indexOf("export interface")).matchAll(/"(\w+)"/g),
    ([, one]) => one,
  );
  assert.ok(names.length > 100);
  for (const name of names) {
    const withValue = source.match(/CureWith =[^;]*;|PAGE_CURES_WITH = [^;]*;/g).some((list) =>
      list.includes(`"${name}"`)
    );
    const words = webAdvice(withValue ? [name, "target"] : name);
    assert.doesNotMatch(words, COMMAND, name);
    assert.doesNotMatch(words, /undefined|MONITOR_|command line|baseline/, name);
    assert.equal(words === webAdvice("ask_operator"), name === "ask_operator", name);
  }
});

Deno.test("a text of the server with a flag or a command is an error or an import's remark, which the app rewords", () => {
  const files = [...reachable(["src/web/server.ts", "src/ui/main.tsx"])]
    .filter((file) => !Object.values(ELSEWHERE).some((pattern) => pattern.test(file)));
  const found = files.filter((file) => /--[a-z]|monitor [a-z]/.test(read(file))).flatMap(textsIn)
    .filter(({ text }) => COMMAND.test(text));
  assert.ok(files.length > 300 && found.length > 20);
  const isReworded = ({ file, isThrown }) => isThrown || /^src\/(importers|app\/import)\//.test(file);
  assert.deepEqual(found.filter((one) => !isReworded(one)), []);
  assert.deepEqual(found.map(({ text }) => withoutCommands(text)).filter((text) => COMMAND.test(text)), []);
});

Deno.test("rewording keeps the facts, names fields by their labels, and leaves quoted text alone", () => {
  const reworded = {
    "Its conditions were left out. See --watch-term and --when-number.":
      "Its conditions were left out. See “Only while the page contains” and “When the first number is”.",
    "For its markup, set --type source.": "For its markup, set “Read it as: Source code”.",
    "It holds no bookmarks. Name another --format.":
      "It holds no bookmarks. Whoever runs this server can do more about it.",
    "The option when-price needs a number.": "The option “Price” needs a number.",
  };
  for (const [given, shown] of Object.entries(reworded)) assert.equal(withoutCommands(given), shown);
  for (
    const text of [
      'The page says "Run it. Then monitor add --force it." Check it.',
      "No .btn--large at 1.5 s",
      "",
    ]
  ) {
    assert.equal(withoutCommands(text), text);
  }
});
