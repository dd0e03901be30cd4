/** What the pool and its processes say to each other. */

/** One command, as a line of JSON on a process's standard input. */
export interface Request {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin?: string;
}

/** What a process of its own would have given. */
export interface Result {
  code: number;
  stdout: string;
  stderr: string;
}

/** Follows a command's output on both streams. No output holds it, since the program escapes control characters. */
export const endMark = (code: number): string => `\0\x04warm ${code}\n`;
// deno-lint-ignore no-control-regex
export const END_MARK = /\0\x04warm (\d+)\n$/;
