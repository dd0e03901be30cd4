import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a program on PATH, if there is one. */
export const which = (name) =>
  Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)).find(existsSync);

/** The options of a test that needs these programs. */
export const needs = (...names) => ({ ignore: !names.every(which) });

/** Runs a program, and gives `{ code, stdout, stderr }`. */
export async function attempt(program, args, options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, ...options }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** Runs a program that must succeed, and gives its output. */
export async function succeed(program, args, options) {
  const { code, stdout, stderr } = await attempt(program, args, options);
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}
