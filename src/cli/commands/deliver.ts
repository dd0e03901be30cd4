throw new Error("monitor deliver is not built yet.");
export declare const command: import("../command.ts").Command;
