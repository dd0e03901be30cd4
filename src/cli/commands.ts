import type { CommandEntry, CommandTable } from "./command.ts";

/** Every subcommand, under its heading in `--help`. */
export const COMMAND_GROUPS: Record<string, Record<string, CommandEntry>> = {
  "Check pages": {
    serve: ["Check on time, and serve the web app", () => import("./commands/serve.ts")],
    check: ["Check one page or watch now", () => import("./commands/check.ts")],
    run: ["Check the watches that are due", () => import("./commands/run.ts")],
    preview: ["Show the text that would be compared", () => import("./commands/preview.ts")],
    urlchange: ["Stand in for the classic urlchange script", () => import("./commands/urlchange.ts")],
  },
  "Keep the list": {
    add: ["Add a watch, for the next run to check", () => import("./commands/add.ts")],
    edit: ["Change a watch's options", () => import("./commands/edit.ts")],
    remove: ["Remove watches", () => import("./commands/remove.ts")],
    pause: ["Leave watches out of runs", () => import("./commands/pause.ts")],
    resume: ["Take paused watches up again", () => import("./commands/resume.ts")],
    list: ["List the watches", () => import("./commands/list.ts")],
    import: ["Add watches from a list, or from another tool", () => import("./commands/import.ts")],
    export: ["Print the watches and channels as YAML", () => import("./commands/export.ts")],
  },
  "Review": {
    inbox: ["List the notifications of what has changed", () => import("./commands/inbox.ts")],
    show: ["Show one notification", () => import("./commands/show.ts")],
    ack: ["Mark notifications as reviewed", () => import("./commands/ack.ts")],
    note: ["Remark on a notification, for its other readers", () => import("./commands/note.ts")],
    assign: ["Ask somebody to look at a notification", () => import("./commands/assign.ts")],
    mute: ["Hear no more of changes like a notification's", () => import("./commands/mute.ts")],
    unmute: ["Undo mutes", () => import("./commands/unmute.ts")],
    status: ["Show what is unreviewed, failing or overdue", () => import("./commands/status.ts")],
    history: ["List a watch's changes, silenced ones included", () => import("./commands/history.ts")],
    search: ["Find when a page started or stopped saying something", () => import("./commands/search.ts")],
    diff: ["Compare two stored versions in full", () => import("./commands/diff.ts")],
    snapshot: ["Print a stored version", () => import("./commands/snapshot.ts")],
    backtest: ["Try rules on a watch's past changes", () => import("./commands/backtest.ts")],
    report: ["Write an HTML report, or the inbox as a feed", () => import("./commands/report.ts")],
  },
  "Send alerts": {
    channel: ["Set up where alerts go: mail, chat or a webhook", () => import("./commands/channel.ts")],
    deliver: ["Try every alert that is owed, now", () => import("./commands/deliver.ts")],
  },
  "Audit": {
    log: ["Print the event log as JSON Lines", () => import("./commands/log.ts")],
    verify: ["Check the hash chain, the views and the snapshots", () => import("./commands/verify.ts")],
    checkpoint: ["Sign the log's state, and have its time stamped", () => import("./commands/checkpoint.ts")],
    evidence: ["Bundle what a page said at a time, for an outsider", () => import("./commands/evidence.ts")],
    replay: ["Rebuild the views, or look at the past", () => import("./commands/replay.ts")],
    backup: ["Copy the store while it is in use", () => import("./commands/backup.ts")],
    restore: ["Verify a backup, and make it the store", () => import("./commands/restore.ts")],
    archive: ["Move old events to compressed files", () => import("./commands/archive.ts")],
    prune: ["Drop old snapshots", () => import("./commands/prune.ts")],
  },
  "Set up": {
    mcp: ["Serve agents over MCP on standard input and output", () => import("./commands/mcp.ts")],
    user: ["Give people accounts for the app, or recover an admin", () => import("./commands/user.ts")],
    worker: ["Fetch pages for a run or a server elsewhere", () => import("./commands/worker.ts")],
    doctor: ["Check the store, the policy and the browser", () => import("./commands/doctor.ts")],
    completions: [
      "Print a completion script for bash, zsh or fish",
      () => import("./commands/completions.ts"),
    ],
  },
};

/** Those that most people need, with which `--help` opens. */
export const FIRST_COMMANDS = ["serve", "check", "add", "run", "inbox", "ack", "channel"];

/** Every subcommand, by its name. */
export const COMMANDS: CommandTable = new Map(
  Object.values(COMMAND_GROUPS).flatMap(Object.entries),
);
