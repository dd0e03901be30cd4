throw new Error("monitor import is not built yet.");
export declare const command: import("../command.ts").Command;
