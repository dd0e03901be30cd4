throw new Error("monitor urlchange is not built yet.");
export declare const command: import("../command.ts").Command;
