throw new Error("monitor export is not built yet.");
export declare const command: import("../command.ts").Command;
