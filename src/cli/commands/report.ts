throw new Error("monitor report is not built yet.");
export declare const command: import("../command.ts").Command;
