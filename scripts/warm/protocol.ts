/** What a test, the pool and its processes say to each other, as lines of JSON. */

/** One command. */
export interface Start {
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** Whether a variable is read anew for each command. A process keeps the others that it was started with. */
export const isPerCommand = (name: string): boolean => /^(MONITOR_|HOME$|TMPDIR$)/.test(name);

/** From a test. The first is `start`, and a `stdin` of null ends the input. */
export type Order = { start: Start } | { stdin: string | null } | { signal: Deno.Signal };

/** To a test. The last is `code`. */
export type Report = { stdout: string } | { stderr: string } | { code: number };

/** The signals that a process hands to its command's listeners. The pool sends it any other in earnest. */
export const STOP_SIGNALS: Partial<Record<Deno.Signal, number>> = { SIGINT: 130, SIGTERM: 143 };

/** Follows a command's output on both of a process's streams. One write holds it, so one read does. */
export const endMark = (code: number): string => `\0warm ${code}\0`;
export const END_MARK = /\0warm (\d+)\0/;
