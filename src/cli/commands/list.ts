import type { GroupSummary } from "../../app/groups/offers.ts";
import { listWatches, type WatchSummary } from "../../app/watches/list_watches.ts";
import { priceAt } from "../../kinds/group/wording.ts";
import type { ShownMute } from "../../app/muting/mutes.ts";
import { count, shellWord } from "../../util/text.ts";
import type { Command } from "../command.ts";
import { lines, style, when } from "../output.ts";
import { presentWatches } from "../present.ts";

export const command: Command = {
  usage: "[PARENT] [--tag TAG]",
  details:
    "Given a watch that follows links, it lists those.\nWith --json, each watch also has the options that are not at their defaults.",
  examples: ["monitor list --tag vendors"],
  flags: { tag: { value: "TAG", repeatable: true, help: "Only the watches with this tag" } },
  operands: [0, 1],
  needs: [],
  async run(context, args) {
    const list = listWatches(context, args.list("tag"), args.operands[0]);
    // Muting loads the phrase lists, which most listings do without.
    const muting = list.watches.some(({ mutes }) => mutes?.length)
      ? await import("../../app/muting/mutes.ts")
      : undefined;
    return {
      json: list,
      text: () =>
        list.watches.length > 0
          ? lines(
            presentWatches(list.watches),
            list.groups && ["", ...list.groups.map(presentGroup)],
            list.watches.flatMap(presentSection),
            list.watches.flatMap((watch) => presentMutes(watch, (name) => muting!.listMutes(context, name))),
          )
          : args.operands[0]
          ? "It follows no links."
          : "No watches. Add one with: monitor add URL",
    };
  },
};

function presentGroup({ name, shops, best }: GroupSummary): string {
  const offers = best.length > 0
    ? `the best is ${best.map(priceAt).join(", or ")}`
    : "none is known to have it in stock";
  return `${style.bold(name)}, at ${count(shops, "shop")}: ${offers}.`;
}

function presentSection({ name, section, notes: told = [] }: WatchSummary): string[] {
  if (!section) return [];
  const { members, erring, notes } = section;
  return [
    "",
    `${style.bold(name)} follows ${count(members, "link")}${
      erring > 0 ? style.yellow(`, of which ${erring} failed`) : ""
    }. ` +
    style.dim(`See: monitor list ${shellWord(name)}`),
    ...notes.filter((note) => !told.includes(note)).map((note) => `  ${note}`),
  ];
}

function presentMutes(
  { name, mutes = [], inherited_mutes = 0 }: WatchSummary,
  mutesOf: (name: string) => ShownMute[],
): string[] {
  if (mutes.length === inherited_mutes) return [];
  return [
    "",
    `Muted on ${style.bold(name)}:`,
    ...mutesOf(name).slice(inherited_mutes).flatMap(({ id, number, description, by, at }) => [
      `  ${number}. ${description}`,
      style.dim(`     ${id}, for everybody${by ? `, by ${by} ${when(at!)}` : ""}`),
    ]),
  ];
}
