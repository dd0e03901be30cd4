/** Which of a look's files its version names. */
import type { Seen } from "../../core/finding.ts";
import { isLasting, type NamedFile, nameOf } from "../../core/recorded/files.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader } from "../../store/store.ts";
import type { Look } from "./look.ts";

/**
 * One of a look's texts, whose version names the files that came with it. Of the response's own it keeps those that it
 * took over from an earlier version, as a known response does, if they are still stored.
 */
export function withFiles(tx: Reader, { files: carried = [], state }: Look, seen: Seen): Seen {
  const takenOver = (seen.version.files ?? []).filter((file) =>
    (file.kind === "picture" || file.kind === "warc") && !carried.some(({ kind }) => kind === file.kind) &&
    tx.files.isKept(state.id, file.hash)
  );
  const files = [...carried.map(nameOf), ...takenOver].filter((file) =>
    isLasting(file) || state.spec.keep !== 0
  );
  return { ...seen, version: { ...seen.version, files: files.length > 0 ? files : undefined } };
}

/** The baseline's files, as far as they are stored. */
export function keptFilesOf(tx: Reader, { id, baseline }: WatchState): NamedFile[] {
  return (baseline?.files ?? []).filter(({ hash }) => tx.files.isKept(id, hash));
}
