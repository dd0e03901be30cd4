/**
 * Restoring a backup. All is unpacked and verified in a folder beside the store, which then changes in one step. A
 * kill at any moment leaves the old store or the new one, and the next restore clears the folder.
 */
import { dirname, join } from "node:path";
import { MonitorError } from "../../core/errors.ts";
import { append } from "../append.ts";
import { formatHead, type Head } from "../chain.ts";
import { storeError } from "../errors.ts";
import { Log } from "../log.ts";
import { type Missing, missingIn } from "../missing.ts";
import { partsOf } from "../transaction.ts";
import { type BackupFile, type Draft, mayReadVariables, openDraft } from "./draft.ts";
import { beingRestored, raiseFence, setMark, workshopOf } from "./fence.ts";
import { dropOpenPasses, inherit } from "./inherit.ts";
import { settleSegments } from "./segments.ts";
import { type Holding, Target } from "./target.ts";

/** What to restore, where, and on whose word. */
export interface Restoring {
  file: BackupFile;
  store: string;
  /** The most that the store may hold, and still be replaced. */
  replace: Holding;
  /** Only verify the backup. */
  dryRun: boolean;
  /** The backup may refer to this machine's variables. */
  variables: boolean;
  origin: string;
  now: number;
}

/** What the backup held. `at` is the time of its last event, and `replaced` the copy of the store that was there. */
export interface Restored {
  head: Head;
  at: number;
  watches: number;
  channels: number;
  missing: Missing;
  replaced?: string;
}

/** Changes nothing unless the whole backup verifies. `store` is a real path, and `folder` an empty one beside it. */
export async function restoreStore({ folder, ...job }: Restoring & { folder: string }): Promise<Restored> {
  const { store } = job;
  try {
    {
      using target = new Target(store);
      if (!job.dryRun) refuseOverwriting(target, job);
    }
    using _workshop = takeWorkshop(store);
    using draft = await openDraft(job.file, folder, { origin: job.origin, now: () => job.now });
    if (!job.variables && mayReadVariables(draft.db)) {
      const message = `${job.file.name} can read the server's environment variables, so it was not restored.`;
      throw new MonitorError("not_allowed", message, "ask_operator");
    }
    return job.dryRun ? describe(draft) : await install(draft, store, job);
  } catch (error) {
    throw storeError(error, store);
  }
}

async function install(draft: Draft, store: string, job: Restoring): Promise<Restored> {
  using _fence = raiseFence(store);
  using target = new Target(store);
  target.settle();
  refuseOverwriting(target, job);
  const { db } = draft, isVacant = target.holds === "nothing", id = crypto.randomUUID();
  const lost = isVacant ? undefined : target.read((old) => formatHead(new Log(old).head()));
  await settleSegments(db, draft.unpacked, `${store}-segments`);
  db.write(() => {
    db.run("DELETE FROM claims");
    dropOpenPasses(db);
    target.read((old) => inherit(db, old));
    setMark(db, id);
    append(db, { origin: job.origin, now: () => job.now }, [
      { type: "store_restored", watch: null, data: { id, replaced: lost } },
    ]);
  });
  const restored = {
    ...describe(draft),
    replaced: isVacant ? undefined : await target.setAside(job.now, dirname(db.path)),
  };
  await target.replaceWith(db);
  return restored;
}

function refuseOverwriting(target: Target, { replace }: Restoring): void {
  if (replace === "everything" || ["nothing", replace].includes(target.holds)) return;
  throw new MonitorError("store_exists", `The store ${target.path} is not empty.`, "replace_store");
}

function describe({ db, head, at }: Draft): Restored {
  const parts = partsOf(db);
  return {
    head,
    at,
    watches: parts.watches.all().length,
    channels: parts.outbox.channels().length,
    missing: missingIn(parts),
  };
}

/** Keeps other restores out. */
function takeWorkshop(store: string): Disposable {
  const workshop = workshopOf(store);
  Deno.mkdirSync(workshop, { recursive: true, mode: 0o700 });
  const lock = Deno.openSync(join(workshop, "lock"), { write: true, create: true });
  if (!lock.tryLockSync(true)) {
    lock.close();
    throw beingRestored(store);
  }
  return {
    [Symbol.dispose]() {
      using _held = lock;
      Deno.removeSync(workshop, { recursive: true });
    },
  };
}
