throw new Error("monitor channel is not built yet.");
export declare const command: import("../command.ts").Command;
