import type { NetworkPolicy } from "../core/policy.ts";
import { clip } from "../core/text.ts";
import type { Observer } from "../observe/observer.ts";
import { Store } from "../store/store.ts";
import { type Settings, statePathOf } from "./settings.ts";

/** Who is asking. An MCP caller may be steered by a page that it read, and so may do less. */
export interface Caller {
  kind: "cli" | "mcp";
  /** The OS user, or the MCP client. */
  name(): string;
}

/** Every event repeats its origin, and an unchanged observation has to stay small. */
const MAX_CALLER_CHARS = 40;

/** What the use cases work with. Each part is opened when it is first needed. */
export class App {
  /** Called once the store is open, after which writing it needs no permission. */
  onStoreOpen: () => void = () => {};
  #store: Store | undefined;
  #policy: Promise<NetworkPolicy> | undefined;
  #observer: Promise<Observer> | undefined;

  constructor(readonly settings: Settings, readonly caller: Caller, readonly now: () => number = Date.now) {}

  /** Who the log says acted. */
  get origin(): string {
    return `${this.caller.kind}:${clip(this.caller.name().replace(/\p{C}/gu, ""), MAX_CALLER_CHARS)}`;
  }

  /** The store, which is created if there is none. */
  get store(): Store {
    return this.#open(true);
  }

  /** The store, for use cases to which a new, empty one would be a wrong answer. */
  get existingStore(): Store {
    return this.#open(false);
  }

  policy(): Promise<NetworkPolicy> {
    return this.#policy ??= import("./policy.ts").then(({ policyOf }) => policyOf(this.settings));
  }

  observer(): Promise<Observer> {
    return this.#observer ??= Promise.all([import("../observe/observer.ts"), this.policy()])
      .then(([{ Observer }, policy]) => new Observer(policy, this.settings.env));
  }

  /** Abandons the fetches under way. */
  async stopObserving(): Promise<void> {
    await this.#observer?.then((observer) => observer.close(), () => {});
  }

  async close(): Promise<void> {
    await this.stopObserving();
    this.#store?.db.close();
    this.#store = undefined;
  }

  #open(create: boolean): Store {
    if (!this.#store) {
      this.#store = Store.open(statePathOf(this.settings), this, create);
      this.onStoreOpen();
    }
    return this.#store;
  }
}
