import { hash } from "node:crypto";
import { START } from "./clock.js";
import { Dice } from "./dice.js";
import { member } from "./kinds.js";
import { Page } from "./page.js";
import { WALLS } from "./walls.js";
import { Wishes } from "./wishes.js";

/** Everything outside the product: the time, the sites, the receivers, and what the operator has asked for. */
export class World {
  now = START;
  /** Each has a `name`, `options`, its `page`, and may be `paused` or `removed`. */
  watches = [];
  pages = [];
  /** The `name` and the `kind` of the one group, if there is one. */
  group;
  /** Each has a `name`, `tags`, `digest`, the `messages` that it took, and may be `down`. */
  channels = [];
  /** What has happened, a line each. */
  history = [];
  #addresses = new Map();
  #looks = new Map();

  /** `server` is from `startSite`. Histories use it one after another. */
  constructor(seed, server) {
    this.dice = new Dice(seed);
    this.server = server;
    this.wishes = new Wishes(seed, server);
  }

  /** Adds a line to the history. `about` names the watch or the channel, if it concerns only one. */
  note(about, text) {
    this.history.push({ about, text: `${new Date(this.now).toISOString().slice(0, 16)} ${text}` });
  }

  addPage(watch, kind, address, start) {
    const page = new Page(watch, kind, address, start);
    page.tagged = this.dice.chance(0.4);
    if (!kind.wordless && this.dice.chance(0.1)) page.down = this.dice.pick(Object.keys(WALLS));
    this.pages.push(page);
    this.#serve(page);
    return page;
  }

  /** Gives a section's page a link to a new member. */
  addMember(parent) {
    const { watch, traits: { linksDifferIn } } = parent, word = this.dice.word(), n = this.pages.length;
    const end = { path: `-${n}`, word: `-${word}` }[linksDifferIn] ?? `/1042?${linksDifferIn}=${n}`;
    const address = `/${watch.name}/annex${end}`;
    const page = this.addPage(watch, member, address, member.start(this.dice));
    page.link = { word, address };
    parent.content.links.push(page.link);
    return page;
  }

  move(page, address) {
    page.moveTo(address);
    this.#serve(page);
  }

  urlOf(address) {
    return this.server.origin + address;
  }

  pageAt(url) {
    return this.#addresses.get(url.slice(this.server.origin.length).replace(/\?until=[^&]*$/, ""));
  }

  /** What each page showed to the checks since this was last called. A second look is part of its check. */
  takeLooks() {
    const looks = Map.groupBy(this.#looks.values(), ({ page }) => page);
    this.#looks.clear();
    this.server.requests.length = 0;
    return looks;
  }

  /** Starts a receiver of webhooks. While it is `down` with "forgetful", it takes a message and answers 500. */
  addChannel(channel) {
    Object.assign(channel, { messages: new Map(), failedAt: -Infinity });
    this.channels.push(channel);
    return this.server.set(`/hooks/${channel.name}`, ({ headers, body }) => {
      const { down, messages } = channel;
      if (!down || down === "forgetful") messages.set(headers["webhook-id"], JSON.parse(body));
      if (!down) return { status: 204 };
      channel.failedAt = this.now;
      return { status: down === "forgetful" ? 500 : down };
    });
  }

  #dayAfter(days, { options }) {
    const now = Temporal.Instant.fromEpochMilliseconds(this.now).toZonedDateTimeISO(options.time_zone);
    return now.toPlainDate().add({ days }).toString();
  }

  #serve(page) {
    this.#addresses.set(page.address, page);
    this.server.set(page.address.split("?")[0], (request, response) => this.#answer(request, response));
  }

  #answer({ path, headers }, response) {
    const { pathname, searchParams: query } = new URL(this.urlOf(path));
    const address = this.#addresses.has(path) ? path : pathname, page = this.#addresses.get(address);
    if (!page) return { status: 404 };
    // Another day's page is not there, which no act accounts for.
    if (query.has("until") && query.get("until") !== this.#dayAfter(30, page.watch)) return { status: 400 };
    if (!this.#looks.has(address)) this.#looks.set(address, { page, ...page.begin(address) });
    const language = headers["accept-language"]?.startsWith("de") ? "de" : "en";
    const answer = page.answer(address, { query, language, time: this.now });
    if (answer === "reset") return void response.destroy();
    if (answer.status || !page.tagged) return answer;
    const etag = `"${hash("sha1", answer.body)}"`;
    if (headers["if-none-match"] === etag) return { status: 304, headers: { etag } };
    return { ...answer, headers: { ...answer.headers, etag } };
  }
}
