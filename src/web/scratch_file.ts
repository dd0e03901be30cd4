import { join } from "node:path";

/** Does `work` with the path of a file that is gone afterwards. A file that is open can still be read. */
export async function withScratchFile<T>(name: string, work: (path: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "monitor-serve-" });
  try {
    return await work(join(folder, name));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
