/** `deno task reference`: writes the pages of docs/reference/ that are made from the code's own tables. */
import { join } from "node:path";
import { commandsPage } from "./reference/commands.ts";
import { errorsPage } from "./reference/errors.ts";
import { optionsPage } from "./reference/options.ts";
import { toolsPage } from "./reference/tools.ts";

/** The formatter would pad every row of a table to the longest. */
const HEAD =
  "<!-- deno-fmt-ignore-file -->\n<!-- Made from the code by `deno task reference`. Do not edit. -->";

/** Each page's text, by its path. */
export async function referencePages(): Promise<[path: string, text: string][]> {
  const pages = {
    options: optionsPage(),
    "command-list": await commandsPage(),
    tools: toolsPage(),
    errors: errorsPage(),
  };
  return Object.entries(pages).map(([name, blocks]) => [
    join(import.meta.dirname!, `../docs/reference/${name}.md`),
    `${[HEAD, ...blocks].join("\n\n")}\n`,
  ]);
}

if (import.meta.main) {
  for (const [path, text] of await referencePages()) Deno.writeTextFileSync(path, text);
}
