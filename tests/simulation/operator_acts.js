/** What the operator does. As with the sites' acts, each is done to one of the things that `on` gives. */
import { BLINDING, blindingOptions } from "./blindness.js";
import { DAY, DIGESTS, INTERVALS } from "./clock.js";
import { GROUP_KINDS } from "./groups.js";
import { KINDS } from "./kinds.js";
import { Fault } from "./oracle/fault.js";

const TAGS = ["legal", "shops"];
const ZONES = ["UTC", "Asia/Tokyo", "America/Los_Angeles"];

/** Options that any watch may have, and that decide when it is checked and who is told. */
const SETTINGS = {
  confirm: [1, 2, 2, 3],
  every: Object.keys(INTERVALS),
  fail_after: [1, 2, 4],
  keep: [1, 2, 50],
  tags: [[TAGS[0]], [TAGS[1]], TAGS],
  conditional: [false],
  cookies: [true, false],
  headers: [{ Cookie: "session=first" }, { Cookie: "session=second" }],
  evidence: [true, false, false],
};

/** Options that change the request, so that the old response is not to be had. */
const REQUESTS = [{ language: "de" }, { language: "en-GB" }, { user_agent: "monitor (purchasing)" }];

const watches = (test = () => true) => (world) =>
  world.watches.filter((watch) => !watch.removed && test(watch));
const once = (test = () => true) => (world, stage) => test(stage, world) ? [{}] : [];
const isSection = ({ page }) => page.kind.name === "section";
export const hasBrokenTarget = ({ page, options }) =>
  page.kind.targetOf && options.target !== page.kind.targetOf(page.layout);

/** A watch with a zone has a date in its address. */
function addressOf({ page, options }, world) {
  return world.urlOf(page.address) + (options.time_zone ? "?until={today+30d}" : "");
}

export async function addWatch({ group }, world, { product }) {
  const { dice } = world, kind = group?.kind ?? dice.weighted(KINDS), start = kind.start(dice, group?.posted);
  if (group) start.options.group = group.name;
  const watch = { name: `${kind.name}${world.watches.length + 1}`, options: { ...start.options } };
  for (const [key, values] of Object.entries(SETTINGS)) {
    if (dice.chance(0.35)) watch.options[key] = dice.pick(values);
  }
  const needsTexts = watch.options.confirm || watch.options.evidence;
  if (["document", "named"].includes(kind.name) && !needsTexts && dice.chance(0.3)) watch.options.keep = 0;
  if (dice.chance(0.25)) watch.options.time_zone = dice.pick(ZONES);
  Object.assign(watch.options, world.wishes.draw(watch.options));
  watch.page = world.addPage(watch, kind, `/${watch.name}`, start);
  if (isSection(watch)) [1, 2].forEach(() => world.addMember(watch.page));
  world.watches.push(watch);
  world.note(
    watch.name,
    `add ${watch.name} ${JSON.stringify(watch.options)} on ${JSON.stringify(start.traits ?? {})}`,
  );
  await product.add({ name: watch.name, url: addressOf(watch, world), ...watch.options });
}

/** Starts a group with two watches. */
export async function addGroup(_, world, stage) {
  const kind = world.dice.pick(GROUP_KINDS);
  world.group = { name: `${kind.name}s`, kind, posted: [] };
  for (const _ of [1, 2]) await addWatch({ group: world.group }, world, stage);
}

export async function addChannel(_, world, { product }) {
  const { dice, channels } = world;
  const channel = {
    name: `channel${channels.length + 1}`,
    tags: channels.length > 0 && dice.chance(0.5) ? [dice.pick(TAGS)] : [],
    digest: dice.chance(channels.length > 0 ? 0.7 : 0.2) ? dice.pick(Object.keys(DIGESTS)) : undefined,
    min_importance: dice.chance(0.4) ? dice.pick(["normal", "high"]) : undefined,
  };
  const { name, ...options } = channel;
  world.note(name, `add ${name} ${JSON.stringify(options)}`);
  await product.addChannel(name, { ...options, address: world.addChannel(channel) });
}

async function edit(watch, options, { product, oracle }) {
  await product.edit(watch.name, options);
  oracle.edited(watch, options);
  for (const [key, value] of Object.entries(options)) watch.options[key] = value ?? undefined;
  return `is edited: ${JSON.stringify(options)}`;
}

/** Sets an option, or unsets it if it is set. A list's words on its second page stay within reach. */
function toggle({ options }, choice) {
  const [[key, value]] = Object.entries(choice);
  // A section goes on following, with one pattern more or less.
  if (key === "follow") return { follow: options.follow.length > 1 ? value.slice(0, 1) : value };
  return { [key]: options[key] !== undefined && key !== "pages" ? null : value };
}

/** Takes the repair that the watch is offered, if that is today's target. No offer may be of another place. */
export function mendTarget(watch, _, stage) {
  const { kind, layout } = watch.page,
    target = kind.targetOf(layout),
    offer = stage.product.repairOf(watch.name);
  const places = [
    kind.heading,
    ...Array.from({ length: layout + 1 }, (_, earlier) => kind.targetOf(earlier)),
  ];
  // A passage's name ends in its element's id.
  const [name] = offer?.part ?? [], offered = /\((#\w+)\)$/.exec(name)?.[1] ?? name ?? offer?.target;
  if (offer && !places.includes(offered)) {
    throw new Fault(watch.name, `${watch.name} was offered another place: ${JSON.stringify(offer)}`);
  }
  return edit(watch, offer?.target === target ? offer : { target }, stage);
}

export const isBlinded = (watch) => blindingOptions(watch).length > 0;

export function cureBlindness(watch, _, stage) {
  const cures = blindingOptions(watch).map((key) => [key, BLINDING[key].cures]);
  return edit(watch, Object.fromEntries(cures), stage);
}

export async function setPaused(watch, paused, { product }) {
  await product.setPaused(watch.name, watch.paused = paused);
  return paused ? "is paused" : "is resumed";
}

export async function undoRemoval(watch, _, { product }) {
  await product.undoRemoval(watch.name);
  watch.removed = false;
  return "is brought back";
}

export function bringArchiveBack(_, __, { product }) {
  product.bringArchiveBack();
  return "bring the archive back";
}

/** Gives what `attempt` gives, or else the code with which it was refused, if that is one of `codes`. */
async function unlessRefused(codes, attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (codes.includes(error.code)) return `refused with ${error.code}`;
    throw error;
  }
}

export const OPERATOR_ACTS = [
  { weight: 1, on: once((_, { watches }) => watches.length < 4), act: addWatch },
  { weight: 3, on: ({ group, watches }) => group && watches.length < 4 ? [{ group }] : [], act: addWatch },
  { weight: 1, on: once((_, { channels }) => channels.length < 3), act: addChannel },
  {
    weight: 7,
    on: watches(({ page }) => page.kind.rereadings.length > 0),
    act: (watch, { dice }, stage) => edit(watch, toggle(watch, dice.pick(watch.page.kind.rereadings)), stage),
  },
  {
    weight: 3,
    on: watches(),
    act: (watch, { dice }, stage) => edit(watch, toggle(watch, dice.pick(REQUESTS)), stage),
  },
  {
    weight: 3,
    on: watches(({ options }) => options.keep !== 0),
    act(watch, { dice }, stage) {
      const [key, values] = dice.pick(Object.entries(SETTINGS));
      return edit(watch, { [key]: dice.pick(values) }, stage);
    },
  },
  {
    weight: 1,
    on: watches((watch) => !isSection(watch)),
    async act(watch, world, { product, oracle }) {
      const { name, page } = watch;
      world.move(page, `/${name}-${page.former.size + 2}`);
      await product.edit(name, { url: addressOf(watch, world) });
      oracle.startAfresh(page);
      return `is pointed at ${page.address}`;
    },
  },
  {
    weight: 1,
    on: watches(({ page }) => page.kind.targetOf),
    act: (watch, _, stage) => edit(watch, { target: watch.page.kind.targetOf("typo") }, stage),
  },
  { weight: 8, on: watches(hasBrokenTarget), act: mendTarget },
  {
    weight: 8,
    on: watches(({ page }) => page.kind.mayBeBlind),
    act(watch, { dice }, stage) {
      const key = watch.options.target ? dice.pick(Object.keys(BLINDING)) : "match";
      return edit(watch, { [key]: BLINDING[key].blinds }, stage);
    },
  },
  { weight: 12, on: watches(isBlinded), act: cureBlindness },
  {
    weight: 1,
    on: watches(({ paused }) => !paused),
    act: (watch, _, stage) => setPaused(watch, true, stage),
  },
  {
    weight: 5,
    on: watches(({ paused }) => paused),
    act: (watch, _, stage) => setPaused(watch, false, stage),
  },
  {
    weight: 1,
    on: watches(),
    async act(watch, { now }, { product }) {
      await product.remove(watch.name);
      Object.assign(watch, { removed: true, removedAt: now });
      return "is removed";
    },
  },
  { weight: 8, on: (world) => world.watches.filter(({ removed }) => removed), act: undoRemoval },
  {
    weight: 2,
    on: watches(),
    async act(watch, world, { product, oracle }) {
      // For a watch that has seen its page, choosing again must change nothing.
      const auto = world.dice.chance(0.5) && product.hasBaseline(watch.name) && !watch.page.kind.mayBeBlind;
      world.note(watch.name, `check ${watch.name}${auto ? " --auto" : ""}`);
      await product.check(watch.name, auto);
      await oracle.judge({ only: watch });
    },
  },
  {
    weight: 8,
    on: (_, { oracle }) => oracle.alertsToMute(),
    async act(alert, { dice }, { product, oracle }) {
      const refusals = [
        "cannot_mute",
        "snapshot_pruned",
        ...product.isArchiveAway ? ["segment_missing"] : [],
      ];
      const values = dice.pick([undefined, "any", "these"]);
      const outcome = await unlessRefused(refusals, async () => {
        oracle.muted(alert, await product.mute(alert.seq, values));
        return "done";
      });
      return `mute #${alert.seq}, ${values ?? "the likely"} values: ${outcome}`;
    },
  },
  {
    weight: 3,
    on: once(),
    async act(_, { dice, now }, { product, oracle }) {
      const byAge = dice.chance(0.6), rule = byAge ? { olderThan: "90d" } : { keep: dice.between(0, 2) };
      await product.prune(rule);
      oracle.pruned(byAge ? now - 90 * DAY : now);
      return `prune ${JSON.stringify(rule)}`;
    },
  },
  {
    weight: 3,
    on: once(({ product }) => !product.isArchiveAway),
    async act(_, { dice }, { product }) {
      const before = dice.pick(["1m", "1m", "3h"]);
      await product.archive(before);
      return `archive what is older than ${before}`;
    },
  },
  {
    weight: 8,
    on: once(({ product }) => product.hasArchive),
    act(_, __, { product }) {
      product.takeArchiveAway();
      return "take the archive away";
    },
  },
  { weight: 1, on: once(({ product }) => product.isArchiveAway), act: bringArchiveBack },
  {
    weight: 1,
    on: once(),
    async act(_, { dice }, { product }) {
      const inPlace = dice.chance(0.5);
      await product.backUpAndRestore({ inPlace });
      return `back up, and restore ${inPlace ? "over the open store" : "on a new machine"}`;
    },
  },
  { weight: 2, on: once(), act: (_, __, { product }) => product.restart().then(() => "restart") },
  {
    weight: 1,
    on: once(({ product }) => !product.isArchiveAway),
    act: (_, __, { product }) => product.replay().then(() => "replay"),
  },
  {
    weight: 1,
    on: once(({ oracle }) => oracle.items.length > oracle.acknowledged),
    async act(_, { dice }, { product, oracle }) {
      oracle.acknowledged = dice.between(oracle.acknowledged + 1, oracle.items.length);
      await product.acknowledge(oracle.acknowledged, "colleague");
      return `a colleague acknowledges through #${oracle.acknowledged}`;
    },
  },
  {
    weight: 3,
    on: once(({ oracle }) => oracle.items.some(({ seq }) => !oracle.assigned.has(seq))),
    async act(_, { dice, channels }, { product, oracle }) {
      if (oracle.assigned.size === 0) {
        const channel = dice.pick(channels);
        await product.addMember("colleague");
        await product.giveChannel(channel.name, channel.owner = "colleague");
      }
      const item = dice.pick(oracle.items.filter(({ seq }) => !oracle.assigned.has(seq)));
      await product.assign(item.seq, "colleague");
      oracle.assignedToColleague(item);
      return `assign #${item.seq} to the colleague, who has ${channels.find(({ owner }) => owner).name}`;
    },
  },
];
