throw new Error("monitor import is not built yet.");
// deno-lint-ignore no-unreachable
export declare const command: import("../command.ts").Command;
