throw new Error("monitor export is not built yet.");
// deno-lint-ignore no-unreachable
export declare const command: import("../command.ts").Command;
