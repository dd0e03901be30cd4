/** `deno task install`: puts `monitor` in `$DENO_INSTALL_ROOT/bin`. It then needs neither the clone nor a Deno. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { messageOf } from "../src/core/errors.ts";
import { shellWord } from "../src/util/text.ts";
import { VERSION } from "../src/util/version.ts";
import { fail } from "./fail.ts";
import { ROOT } from "./runtime.ts";

const HEADER = "#!/bin/sh\n# Written by monitor's `deno task install`.\n";

const root = resolve(Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno"));
const bin = join(root, "bin"), command = join(bin, "monitor"), copies = join(root, "lib", "monitor");

if (Deno.args.length > 0) {
  fail("deno task install takes no arguments. DENO_INSTALL_ROOT says where it installs.");
}
if (Deno.build.os === "windows") fail("On Windows, install the npm package: see docs/reference/install.md.");
await install().catch((error) => fail(`Cannot install in ${root}: ${messageOf(error)}`));
console.log(`Installed ${command}`);
if (!Deno.env.get("PATH")?.split(delimiter).includes(bin)) {
  console.log(`To put it on your PATH: export PATH=${shellWord(bin)}:"$PATH"`);
}

async function install(): Promise<void> {
  const old = existsSync(command) ? await Deno.readTextFile(command) : HEADER;
  if (!old.startsWith(HEADER)) {
    throw new Error(`${command} is another program. Remove it, or set DENO_INSTALL_ROOT to another folder.`);
  }
  for (const folder of [bin, copies]) await Deno.mkdir(folder, { recursive: true });
  // A new folder and then one rename, so that cron never finds half an upgrade.
  const copy = join(copies, `copy-${VERSION}-${crypto.randomUUID()}`);
  await Deno.mkdir(copy);
  try {
    await buildWithOwnDeno(copy);
    const draft = `${command}.${Deno.pid}.part`;
    await Deno.writeTextFile(draft, `${HEADER}exec ${shellWord(join(copy, "monitor"))} "$@"\n`, {
      mode: 0o755,
    });
    await Deno.rename(draft, command);
  } catch (error) {
    await Deno.remove(copy, { recursive: true });
    throw error;
  }
  // The copy before this one stays: a `monitor mcp` that is still running loads modules from it.
  for (const { name } of [...Deno.readDirSync(copies)]) {
    if (name.startsWith("copy-") && name !== basename(copy) && !old.includes(name)) {
      await Deno.remove(join(copies, name), { recursive: true });
    }
  }
}

/** A launcher starts the Deno that built it. The one running now may be in npx's cache, which gets cleared. */
async function buildWithOwnDeno(folder: string): Promise<void> {
  const deno = join(folder, "deno");
  await Deno.copyFile(Deno.execPath(), deno);
  const args = ["run", "-A", "scripts/build.ts", folder];
  const { success } = await new Deno.Command(deno, { args, cwd: ROOT }).spawn().status;
  if (!success) throw new Error("the build failed, as it says above.");
}
