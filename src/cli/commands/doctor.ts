throw new Error("monitor doctor is not built yet.");
export declare const command: import("../command.ts").Command;
