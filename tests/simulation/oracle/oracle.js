import { INTERVALS } from "../clock.js";
import { Belief } from "./belief.js";
import { Fault } from "./fault.js";
import { judgeSearch } from "./search.js";
import { Groups, Sightings } from "./groups.js";
import { Health } from "./health.js";
import { judgeImportance } from "./importance.js";
import { judgePast } from "./past.js";
import { Post } from "./post.js";
import { isAboutSight, Sight } from "./sight.js";
import { Judgements } from "./wishes.js";

/** The lists in `status` of watches that are not well. */
const TROUBLES = ["failing", "overdue", "blind"];

const beliefIn = (page) => page.kind.grouped ? new Sightings(page) : new Belief(page);

/** Holds what the product tells against what the sites showed. It knows the manual, and none of the product's code. */
export class Oracle {
  /** The inbox so far. */
  items = [];
  /** How far a colleague has acknowledged. */
  acknowledged = 0;
  #prunedUntil = -Infinity;
  #alerts = [];
  #pages = new Map();
  #posts = new Map();
  #undelivered = [];

  /** The numbers of the items that were assigned to the colleague. */
  assigned = new Set();

  constructor(world, product) {
    Object.assign(this, { world, product, groups: new Groups(world), judgements: new Judgements(world) });
  }

  edited(watch, options) {
    for (const page of this.world.pages) if (page.watch === watch) this.#of(page).belief.edits.add(options);
  }

  assignedToColleague(item) {
    this.assigned.add(item.seq);
    this.#postOf(this.world.channels.find(({ owner }) => owner)).expectAssignment(item, this.world.now);
  }

  startAfresh(page) {
    const state = this.#of(page), { owed, figureMuted } = state.belief;
    state.belief = Object.assign(beliefIn(page), { owed, figureMuted });
    state.health.startAfresh();
  }

  /** The alerts that told of nothing but noise, or a figure. */
  alertsToMute() {
    return this.#alerts.filter(({ page, came, went, tried }) =>
      !tried && page.kind.mutable && !page.watch.removed && !page.unlinked &&
      page.traits.noise !== "saying beside" &&
      [...came, ...went].every((word) => /^\d+$/.test(word))
    );
  }

  /** Once any weather is muted, the page has no noise left that could excuse an alert. */
  muted(alert, { choices }) {
    if (choices.some(({ now, values }) => now.startsWith("Weather: ") && values === "any")) {
      this.#of(alert.page).belief.noiseMuted = true;
    }
    alert.tried = true;
    if (alert.came.size > 0) this.#of(alert.page).belief.figureMuted = true;
  }

  /** Texts that were last current at `time` or before may be gone. */
  pruned(time) {
    this.#prunedUntil = Math.max(this.#prunedUntil, time);
    for (const alert of this.#alerts) if (alert.at <= time) alert.mayBePruned = true;
    for (const page of this.world.pages) {
      if (page.watch.removed && page.watch.removedAt <= time) this.#of(page).belief.textLost = true;
    }
  }

  /** Call it after a run, or after a check of `only` one watch. */
  async judge({ only } = {}) {
    const { world } = this, looks = world.takeLooks(), status = await this.product.status();
    const news = Map.groupBy(this.#takeItems(), ({ url }) => world.pageAt(url));
    if (news.has(undefined)) throw new Fault(undefined, `#${news.get(undefined)[0].seq} is about no page`);
    this.judgements.update([...news.values()].flat().sort((a, b) => a.seq - b.seq), status);
    if (status.healthy && TROUBLES.some((list) => status[list].length > 0)) {
      throw new Fault(undefined, "status lists a watch in trouble, and calls the store healthy");
    }
    const troubled = (list) => new Set(status[list].map(({ url }) => world.pageAt(url)));
    const failing = troubled("failing"),
      blind = troubled("blind"),
      unwell = TROUBLES.map(troubled).reduce((all, more) => all.union(more));
    for (const page of world.pages) {
      const seen = looks.get(page) ?? [],
        items = news.get(page) ?? [],
        { belief, health, sight } = this.#of(page);
      this.#noteDown(page, seen, items);
      this.#judgeTimes(page, seen, only);
      const alerts = items.filter(({ kind }) => kind === "changed").map((item) => this.#alertOf(item, page));
      // A new member may be taken for the successor of one that has gone.
      const mayReplace = !!page.link &&
        world.pages.some(({ watch, unlinked }) => watch === page.watch && unlinked);
      // Of a watch that may be blind, only its sight is judged, and not its words.
      belief.update(seen, page.kind.mayBeBlind ? [] : alerts, { mayReplace });
      const notices = items.filter(({ kind }) => kind !== "changed" && !(kind === "moved" && mayReplace));
      const isListed = (list) => page.watch.paused || page.unlinked ? undefined : list.has(page);
      health.update(seen, notices, isListed(failing), sight.isToldOfWall);
      if (page.kind.mayBeBlind || items.some(isAboutSight)) sight.update(seen, items, isListed(blind));
      const [untold] = belief.owed;
      if (
        untold && seen.length > 0 && !page.watch.paused && !unwell.has(page) && !unwell.has(page.watch.page)
      ) {
        throw new Fault(
          page.watch.name,
          `${untold} on ${page.name} was not told, and the watch is called healthy`,
        );
      }
    }
    this.groups.update(
      world.pages.filter(({ kind }) => kind.grouped)
        .map((page) => ({ page, sightings: this.#of(page).belief, failing: failing.has(page) })),
      [...news.values()].flat().filter(({ kind }) => kind === "changed").sort((a, b) => a.seq - b.seq),
    );
    this.#undelivered = world.channels.flatMap((channel) =>
      this.#postOf(channel).update(
        world.now,
        status.channels.find(({ name }) => name === channel.name).failing,
      )
    );
  }

  /** Call it when nothing has run for months. */
  async judgeStandstill() {
    const { healthy, overdue } = await this.product.status();
    for (const { name, paused, removed } of this.world.watches) {
      if (paused || removed || (!healthy && overdue.some((watch) => watch.name === name))) continue;
      throw new Fault(name, `${name} has not been checked for months, and is not overdue`);
    }
  }

  /** Whether, as far as the checks have seen, there is nothing more to tell or to send. */
  get isSettled() {
    return this.#undelivered.length === 0 &&
      this.world.pages.every((page) =>
        page.unlinked || (this.#of(page).belief.isSettled && this.#of(page).sight.isSettled)
      );
  }

  /** Call it once all has been well for long enough. Nothing is excused any more. */
  async judgeEnd() {
    const { product, world, items } = this, status = await product.status();
    for (const page of world.pages) {
      const { belief } = this.#of(page), [untold] = belief.owed;
      if (untold) throw new Fault(page.watch.name, `${untold} on ${page.name} was never told`);
      if (!page.unlinked && !belief.isSettled) {
        throw new Fault(page.watch.name, `${page.name} is not being watched`);
      }
    }
    for (const trouble of TROUBLES) {
      for (const { url, name } of status[trouble]) {
        throw new Fault(world.pageAt(url).watch.name, `${name} is still ${trouble}`);
      }
    }
    for (const { name, failing, backlog } of status.channels) {
      if (failing || backlog > 0) throw new Fault(name, `${name} is still failing, or owed something`);
    }
    if (!status.healthy) throw new Fault(undefined, "all is well, and status is not healthy");
    const counts = [status.unreviewed_count, (await product.status("colleague")).unreviewed_count];
    if (counts[0] !== items.length || counts[1] !== items.length - this.acknowledged) {
      throw new Fault(
        undefined,
        `of ${items.length} items, the two readers have ${counts.join(" and ")} to review`,
      );
    }
    for (const { seq, page } of this.#alerts.filter((alert) => alert.hasDiff && !alert.mayBePruned)) {
      await product.diff(seq).catch(({ message }) => {
        throw new Fault(page.watch.name, `#${seq} has no diff: ${message}`);
      });
      await product.evidenceOf(seq).catch(({ message }) => {
        throw new Fault(page.watch.name, `#${seq} has no evidence: ${message}`);
      });
    }
    if (product.registered().length !== this.items.length) {
      throw new Fault(undefined, "the register lacks an alert");
    }
    for (const { name } of world.watches) {
      judgePast(product, name, this.#prunedUntil);
      await judgeSearch(product, name);
    }
    await product.verify();
  }

  #of(page) {
    return this.#pages.getOrInsertComputed(
      page,
      () => ({ belief: beliefIn(page), health: new Health(page), sight: new Sight(page) }),
    );
  }

  #postOf(channel) {
    return this.#posts.getOrInsertComputed(channel, () => new Post(channel));
  }

  #takeItems() {
    const { world } = this, items = this.product.itemsAfter(this.items.length);
    for (const item of items) {
      if (item.seq !== this.items.push(item)) throw new Fault(undefined, `the inbox skips to #${item.seq}`);
      judgeImportance(item);
      const tags = this.#tagsOf(item);
      for (const channel of world.channels) this.#postOf(channel).expect(item, tags, world.now);
    }
    return items;
  }

  /** The alert of a group of shops goes to the channels of all of them. */
  #tagsOf({ url, kind }) {
    const page = this.world.pageAt(url), isForAll = kind === "changed" && page?.kind.name === "shop";
    const shops = this.world.watches.filter(({ page, removed }) => page.kind.name === "shop" && !removed);
    return (isForAll ? shops : [page?.watch]).flatMap((watch) => watch?.options.tags ?? []);
  }

  /** A word on both sides of a diff stands in a line of which another part has changed. */
  #alertOf({ seq, added, removed, new_items }, page) {
    const { dice, now } = this.world,
      after = dice.drawnIn(added.join("\n")),
      before = dice.drawnIn(removed.join("\n"));
    const hasDiff = page.watch.options.keep !== 0 && !new_items && !page.kind.grouped &&
      !page.kind.wordless &&
      !this.#of(page).belief.textLost;
    const alert = {
      seq,
      page,
      at: now,
      came: after.difference(before),
      went: before.difference(after),
      hasDiff,
    };
    this.#alerts.push(alert);
    return alert;
  }

  /** A run checks each page that is due, and leaves alone what is paused or removed. */
  #judgeTimes(page, looks, only) {
    const state = this.#of(page), { watch } = page, { now } = this.world;
    const isWanted = only ? only === watch : !watch.paused && !watch.removed;
    const isKnown = !page.link || (state.checkedAt !== undefined && !page.unlinked);
    const isDue = only || now - (state.checkedAt ?? 0) >= (INTERVALS[watch.options.every] ?? 0);
    if (looks.length > 0 && !isWanted) throw new Fault(watch.name, `${page.name} was checked unasked`);
    if (looks.length > 0) state.checkedAt = now;
    else if (isWanted && isKnown && isDue) {
      throw new Fault(watch.name, `${page.name} was due, and was not checked`);
    }
  }

  #noteDown({ name, watch }, looks, items) {
    const seen = looks.map(({ failed, blind, words = [] }) =>
      [failed && "a failure", blind && "nothing to see", ...words].filter(Boolean).join(" ")
    );
    if (seen.length > 0) this.world.note(watch.name, `  ${name} shows ${seen.join(", then ")}`);
    for (const { seq, kind, added, removed } of items) {
      const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
      this.world.note(
        watch.name,
        `    #${seq} ${kind} ${lines.join(" ").replaceAll(this.world.server.origin, "")}`,
      );
    }
  }
}
