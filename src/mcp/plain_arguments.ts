import type { Tool as Description } from "@modelcontextprotocol/server";

/** The arguments that an agent understands by their names, so that `tools/list` does not describe them. */
const MEANINGS: Record<string, string> = {
  name: "The watch's name",
  names: "The watches' names",
  url: "The page's address",
  auto: "Choose the kind of watch, and the browser if the page needs one",
  all: "Every watch that is not paused, due or not",
  watch: "Only this watch's",
  tag: "Only for watches with this tag",
  tags: "Labels of watches",
  search: "Only those with all these words in their name, change or notes",
  since: "Only those since a date, or an age like 7d",
  status: "new is what is unreviewed, oldest first. all is everything, newest first",
  importance: "Only those of this importance",
  assignee: "A person's account",
  sort: "By time alone, or the most important first",
  limit: "At most this many",
  offset: "Where to go on, as the last result's cut says",
  after: "With summary, or sorted by importance: go on after this notification",
  after_seq: "Only those after this number",
  before_seq: "Only those before this number",
  seq: "A notification's number",
  seqs: "Notifications' numbers",
  through_seq: "The last notification that was presented: the page's safe_ack_through_seq",
  all_through: "The last notification to review",
  undo: "Make them new again",
  consumer: "A reader with a cursor of its own, in place of the default one",
  text: "The remark",
  values: "Mute only the values that were seen, or any in that place",
  dry_run: "Say what would be silenced, and write nothing",
  ids: "The mutes' ids, from list_watches",
  numbers: "The mutes' numbers, from list_watches",
  max_chars: "The longest result, from 2,000 to 500,000 characters (default 20,000)",
};

/** A tool whose plain arguments are described too. */
export function withPlainMeanings(tool: Description): Description {
  const properties = Object.entries(tool.inputSchema.properties ?? {}).map((
    [key, schema],
  ) => [key, { description: MEANINGS[key], ...schema as object }]);
  return { ...tool, inputSchema: { ...tool.inputSchema, properties: Object.fromEntries(properties) } };
}
