import { addNote, MAX_NOTE_CHARS } from "../../app/review/note.ts";
import { parseSeq } from "../args.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  usage: "SEQ TEXT",
  details:
    `Every reader sees it with the item. It has at most ${MAX_NOTE_CHARS} characters, and stays in the log.`,
  examples: ["monitor note 12 'Asked legal whether this affects us'"],
  flags: { consumer: { value: "NAME", help: "Sign it with this reader's name, beside your user's" } },
  operands: [2, Infinity],
  needs: [],
  async run(context, args) {
    const [seq, ...words] = args.operands;
    const noted = await addNote(context, parseSeq(seq!), words.join(" "), args.text("consumer"));
    return { json: noted, text: () => `Noted on #${noted.seq}, as ${noted.comment.by}.` };
  },
};
