throw new Error("monitor urlchange is not built yet.");
// deno-lint-ignore no-unreachable
export declare const command: import("../command.ts").Command;
