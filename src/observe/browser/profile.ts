/** The throw-away folder that is one Chromium's profile, home and temporary folder. */
import { basename, dirname, join } from "node:path";
import { messageOf, MonitorError } from "../../core/errors.ts";

const PREFIX = "monitor-browser-";
const OWNER = new RegExp(`^${PREFIX}(\\d+)-`);
const CERTIFICATE = /(?<=-----BEGIN CERTIFICATE-----)[^-]+/g;

/** Makes the folder under TMPDIR, with a profile that also trusts the authorities in `ca`. */
export function createProfile(ca = ""): string {
  let folder: string;
  try {
    folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: `${PREFIX}${Deno.pid}-` }));
  } catch (error) {
    throw new MonitorError(
      "browser_failed",
      `The browser's profile cannot be made (${messageOf(error)}). Set TMPDIR to a writable folder.`,
    );
  }
  const preferences = {
    // The setting behind Chromium's CACertificates policy. Unlike its --ignore-certificate-errors flags, it
    // adds a root and leaves every check on.
    certificates: { ca_certificates: (ca.match(CERTIFICATE) ?? []).map((text) => text.replace(/\s/g, "")) },
    intl: { charset_default: "UTF-8" },
    net: { network_prediction_options: 2 },
  };
  Deno.mkdirSync(join(folder, "Default"));
  Deno.writeTextFileSync(join(folder, "Default", "Preferences"), JSON.stringify(preferences));
  return folder;
}

/** Removes a folder. One that resists is left for `sweepBeside`. */
export function removeProfile(folder: string): void {
  try {
    Deno.removeSync(folder, { recursive: true });
  } catch {
    // It is gone already, or it is another user's.
  }
}

/** Removes the profiles next to `folder` whose process was killed before it could do so. */
export async function sweepBeside(folder: string): Promise<void> {
  const parent = dirname(folder);
  for await (const { name, isDirectory } of Deno.readDir(parent)) {
    const owner = OWNER.exec(name)?.[1];
    if (isDirectory && owner && name !== basename(folder) && !exists(Number(owner))) {
      removeProfile(join(parent, name));
    }
  }
}

/** Whether a process, or with a negative number a process group, is still in the process table. */
export function exists(pid: number): boolean {
  try {
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}
