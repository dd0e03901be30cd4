/** The product as its operator knows it: the use cases, on a store in a folder. Nothing else here imports `src`. */
import { existsSync, globSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { archive } from "../../src/app/audit/archive.ts";
import { backup, restore } from "../../src/app/audit/backup.ts";
import { prune, replay, verify } from "../../src/app/audit/audit.ts";
import { checkPage } from "../../src/app/checking/check.ts";
import { runWatches } from "../../src/app/checking/run.ts";
import { Context } from "../../src/app/context.ts";
import { addChannel, editChannel } from "../../src/app/delivery/channels.ts";
import { makeBundle } from "../../src/app/evidence/bundle.ts";
import { verifyBundle } from "../../src/app/evidence/verify_bundle.ts";
import { backtest } from "../../src/app/history/backtest.ts";
import { diffVersions } from "../../src/app/history/diff_versions.ts";
import { readHistory, readVersion } from "../../src/app/history/history.ts";
import { search } from "../../src/app/history/search.ts";
import { mute } from "../../src/app/muting/mute.ts";
import { addPerson } from "../../src/app/people/people.ts";
import { acknowledge } from "../../src/app/review/acknowledge.ts";
import { assign } from "../../src/app/review/assign.ts";
import { listInbox } from "../../src/app/review/inbox.ts";
import { readRegister } from "../../src/app/review/register.ts";
import { readStatus } from "../../src/app/review/status.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { listWatches } from "../../src/app/watches/list_watches.ts";
import { Bin, removeWatches, restoreWatches } from "../../src/app/watches/remove_watch.ts";
import { addWatch, editWatch, setPaused } from "../../src/app/watches/save_watch.ts";
import { readWatchEdit } from "../../src/app/watches/watch_input.ts";
import { proven } from "../../src/web/reader.ts";
import { testModel } from "../../src/app/wishes/health.ts";
import { contextFor } from "../support/context.js";
import { noSleep } from "./clock.js";

const SETTINGS = { allowHttp: true, allowPrivate: ["127.0.0.1"], allowHosts: ["127.0.0.1"], env: {} };

/** Workers take longer to start than a history lasts, so all histories share those of this runtime. */
export const startWorkers = () => new Runtime(SETTINGS, Date.now, noSleep);

export class Product {
  #folder = Deno.makeTempDirSync({
    prefix: "monitor-",
    dir: existsSync("/dev/shm") ? "/dev/shm" : undefined,
  });
  #store = join(this.#folder, "state.sqlite3");
  #archive = join(this.#folder, "archive");
  #context;
  #bin = new Bin();

  constructor(workers, now, model) {
    Object.assign(this, { workers, now, model });
    this.#start();
  }

  add = async (options) => addWatch(this.#context, await readWatchEdit(options));
  edit = async (name, options) => editWatch(this.#context, name, await readWatchEdit(options));
  setPaused = (name, paused) => setPaused(this.#context, [name], paused);
  remove = (name) => removeWatches(this.#context, [name], this.#bin);
  undoRemoval = (name) => restoreWatches(this.#context, [name], this.#bin);
  addChannel = (name, options) => addChannel(this.#context, name, options);
  check = (name, auto) => checkPage(this.#context, { name, auto });
  hasBaseline = (name) =>
    listWatches(this.#context).watches.some((watch) => watch.name === name && watch.hash);
  /** One fetch at a time, so that the order of alerts does not depend on the machine. */
  run = () => runWatches(this.#context, { limits: { concurrency: 1, perHost: 1 } });
  itemsAfter = (afterSeq) =>
    listInbox(this.#context, { status: "all", afterSeq, limit: 100 }).items.reverse();
  status = (reader) => readStatus(this.#context, reader);
  history = (name) => readHistory(this.#context, name, {}).history;
  text = (name, version) => readVersion(this.#context, name, String(version)).text;
  hasEverSetKeep = (name) =>
    this.#context.read(({ log, watches }) =>
      log.ofWatch(watches.byName(name).id, ["watch_added", "watch_edited"]).some(({ data }) =>
        "keep" in data.spec
      )
    );
  search = async (words, watch) => (await search(this.#context, { words, watch, limit: 1_000 })).matches;
  backtest = (name, rules) => backtest(this.#context, name, rules);
  repairOf = (name) =>
    listWatches(this.#context).watches.find((watch) => watch.name === name).error?.repair?.options;
  diff = (seq) => diffVersions(this.#context, { seq });
  evidenceOf = async (seq) => verifyBundle((await makeBundle(this.#context, { seq }, () => "")).zip);
  registered = () => readRegister(this.#context, {}).items.map(({ seq }) => seq);
  mute = (seq, values) => mute(this.#context, seq, { values });
  /** In their own name, once they have an account. */
  acknowledge = (seq, reader) => {
    const person = this.#context.read((tx) => tx.people.byName(reader));
    return acknowledge(
      person ? new Context(this.#context.runtime, proven(person)) : this.#context,
      seq,
      reader,
    );
  };
  addMember = (name) => addPerson(this.#context, name, "member", {});
  giveChannel = (name, owner) => editChannel(this.#context, name, { owner });
  assign = (seq, name) => assign(this.#context, seq, name);
  prune = (rule) => prune(this.#context, rule);
  archive = (before) => archive(this.#context, { before, to: this.#archive });
  testModel = () => testModel(this.#context, { hasStore: true });
  replay = () => replay(this.#context);
  verify = () => verify(this.#context);

  get hasArchive() {
    return existsSync(this.#archive);
  }

  get isArchiveAway() {
    return existsSync(`${this.#archive}-away`);
  }

  takeArchiveAway() {
    renameSync(this.#archive, `${this.#archive}-away`);
  }

  bringArchiveBack() {
    renameSync(`${this.#archive}-away`, this.#archive);
  }

  async restart() {
    await this.#stop();
    this.#start();
  }

  /** Makes a backup and restores it: over the store while that is open, or else as on a new machine. */
  async backUpAndRestore({ inPlace }) {
    const path = join(this.#folder, "copy.sqlite3");
    await backup(this.#context, path);
    if (!inPlace) {
      await this.#stop();
      for (const file of globSync(`${this.#store}{,-wal,-shm,-locks,-segments}`)) {
        rmSync(file, { recursive: true });
      }
      if (this.hasArchive) rmSync(this.#archive, { recursive: true });
      this.#start();
    }
    await restore(this.#context, { path, name: "copy" }, { replace: inPlace ? "everything" : "nothing" });
    this.#context = contextFor(this.#context.runtime);
    rmSync(path);
  }

  async [Symbol.asyncDispose]() {
    await this.#stop();
    rmSync(this.#folder, { recursive: true });
  }

  #start() {
    const runtime = new Runtime({ ...SETTINGS, ...this.model, statePath: this.#store }, this.now, noSleep);
    runtime.observer = () => this.workers.observer();
    this.#context = contextFor(runtime);
  }

  #stop() {
    return this.#context.runtime[Symbol.asyncDispose]();
  }
}
