import { DEFAULT_ROOM, work, type Working } from "../../app/checking/work.ts";
import { count } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { print, printJson, unlessClosed } from "../output.ts";
import { endProgress } from "../progress/show.ts";
import { Interrupt } from "../signals.ts";

export const command: Command = {
  usage: "--nats URL [--pool NAME]",
  details:
    "It fetches and reads pages for a run or a server that has the same --nats, and keeps nothing. A page must\n" +
    "pass the network policy given here as well as the sender's.",
  examples: [
    "monitor worker --nats nats://127.0.0.1:4222",
    "monitor worker --nats tls://nats.example.com --pool de",
  ],
  flags: {
    pool: { value: "NAME", help: "Take the watches that have this --pool, and no others" },
    concurrency: { value: "N", help: `Direct fetches at once (default ${DEFAULT_ROOM.concurrency})` },
    browsers: {
      value: "N",
      help: `Browsers at once (default ${DEFAULT_ROOM.browsers}, or 0 with no Chromium)`,
    },
  },
  operands: [0, 0],
  needs: ["net", "run", "write"],
  async run(context, args) {
    endProgress();
    using interrupt = new Interrupt();
    await work(context.until(interrupt.signal), {
      pool: args.text("pool"),
      concurrency: args.integer("concurrency", 1, 1000),
      browsers: args.integer("browsers", 0, 64),
      onConnected: (working) =>
        void unlessClosed(args.on("json") ? printJson([JSON.stringify(working)]) : print(greeting(working))),
      onLost: ({ nats }) => void unlessClosed(print(`Lost the broker ${nats}. Waiting for it.`, Deno.stderr)),
    });
    return {};
  },
};

function greeting({ nats, pool, concurrency, browsers }: Working): string {
  const room = `${count(concurrency, "direct fetch", "direct fetches")} and ${count(browsers, "browser")}`;
  return `Working for ${nats}${pool ? ` in the pool ${pool}` : ""}, with room for ${room}.`;
}
