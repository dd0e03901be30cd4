import { exitCodeOf } from "../../src/cli/exit_code.ts";
import { ERROR_CODES, type ErrorCode } from "../../src/core/error_codes.ts";
import { code, prose, table } from "./markdown.ts";

/** The blocks of errors.md. */
export function errorsPage(): string[] {
  const row = ([name, meaning]: [string, string]) => [
    code(name),
    prose(meaning),
    String(exitCodeOf({ code: name as ErrorCode, message: meaning })),
  ];
  return [
    "# Error codes",
    `An error has a \`code\`, which is never renamed, and a \`message\`, which gives the cause and the next step. It
has that shape with \`--json\`, over MCP and in the API. "Exit" is the exit code of a command that ends in the
error; \`urlchange\` exits with 1 on any.`,
    table(["Exit code", "Meaning"], [
      ["0", "Done, whether or not anything changed"],
      ["1", "A check, a delivery or the request failed"],
      ["2", "Wrong usage"],
      ["3", "A store, log or backup is damaged, foreign or from a newer release. It was not written to"],
      ["130, 143", "SIGINT or SIGTERM ended a run"],
    ]),
    ...Object.entries(ERROR_CODES).flatMap(([heading, codes]) => [
      `## ${heading}`,
      table(["Code", "Meaning", "Exit"], Object.entries(codes).map(row)),
    ]),
  ];
}
