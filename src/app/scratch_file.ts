import { join } from "node:path";
import { makeScratch } from "../store/store.ts";

/** Does `work` with the path of a file that is gone afterwards. A file that is open can still be read. */
export async function withScratchFile<T>(name: string, work: (path: string) => Promise<T>): Promise<T> {
  using scratch = makeScratch();
  return await work(join(scratch.folder, name));
}
