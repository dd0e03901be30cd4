import type { NetworkPolicy } from "../core/address/policy.ts";
import type { Observer } from "../observe/observer.ts";
import { realSleep, type Sleep } from "../observe/sleep.ts";
import { type Author, Store } from "../store/store.ts";
import { Pacer } from "./checking/pacer.ts";
import { type Settings, statePathOf } from "./settings.ts";
import { hasModel, requireModel } from "./wishes/model.ts";

/** What lasts for the process, and is shared by all its callers. Each part is opened when it is first needed. */
export class Runtime implements AsyncDisposable {
  readonly pacer: Pacer = new Pacer();
  /** Called once the store is open, after which writing it needs no permission. */
  onStoreOpen: () => void = () => {};
  #store: Store | undefined;
  #policy: Promise<NetworkPolicy> | undefined;
  #observer: Promise<Observer> | undefined;

  constructor(
    readonly settings: Settings,
    readonly now: () => number = Date.now,
    readonly sleep: Sleep = realSleep,
  ) {}

  /** `author` signs the store's creation or its migration, if opening it takes either. */
  openStore(author: Author, options: { create: boolean }): Store {
    if (!this.#store) {
      this.#store = new Store(statePathOf(this.settings), author, options);
      this.onStoreOpen();
    } else if (this.#store.wasRestored) {
      this.#store = new Store(this.#store.path, author, { ...options, follows: this.#store });
    }
    return this.#store;
  }

  policy(): Promise<NetworkPolicy> {
    return this.#policy ??= import("./policy.ts").then(({ policyOf }) => policyOf(this.settings));
  }

  observer(): Promise<Observer> {
    const { nats, env, onePage } = this.settings;
    return this.#observer ??= nats
      ? Promise.all([import("../observe/remote/remote_observer.ts"), this.policy()])
        .then(([{ RemoteObserver }, policy]) => new RemoteObserver(policy, nats))
      : Promise.all([import("../observe/observer.ts"), this.policy()])
        .then(([{ Observer }, policy]) => new Observer(policy, { env, sleep: this.sleep, onePage }));
  }

  /** Throws now what the first check would, if the settings make no sense. */
  async checkSettings(): Promise<void> {
    if (hasModel(this.settings)) requireModel(this.settings);
    await (this.settings.nats ? this.observer() : this.policy());
  }

  /** Call it once every request has ended. */
  async [Symbol.asyncDispose](): Promise<void> {
    await this.#observer?.then((observer) => observer.close(), () => {});
    this.#store?.close();
  }
}
