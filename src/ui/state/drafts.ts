/** What has been typed and not yet saved. It outlasts a reload of its tab, but for secrets, which stay in memory. */
import { type Signal, signal } from "@preact/signals";

/** A form's values. */
export interface Draft<T> {
  value: T;
  /** Some value is not the one that the form would start with. */
  isChanged: boolean;
  /** The revision of what is being edited, as it was when the typing began. */
  basedOn?: number;
  set(some: Partial<T>): void;
  /** Takes the draft for an edit of a newer revision, which its author has now been shown. */
  rebase(revision: number): void;
  clear(): void;
}

interface Kept {
  typed?: object;
  basedOn?: number;
}

const drafts = new Map<string, Signal<Kept>>();

/** The draft of this name, over `defaults`, which were read at `revision`. */
export function useDraft<T extends object>(
  name: string,
  defaults: T,
  secrets: readonly string[] = [],
  revision?: number,
): Draft<T> {
  const key = `draft ${name}`;
  if (!drafts.has(key)) drafts.set(key, signal(JSON.parse(sessionStorage.getItem(key) ?? "{}")));
  const kept = drafts.get(key)!, value = { ...defaults, ...kept.value.typed };
  const keep = (next: Kept) => {
    kept.value = next;
    sessionStorage.setItem(
      key,
      JSON.stringify(next, (member, one) => secrets.includes(member) ? undefined : one),
    );
  };
  return {
    value,
    isChanged: JSON.stringify(value) !== JSON.stringify(defaults),
    basedOn: kept.value.basedOn ?? revision,
    set: (some) => keep({ typed: { ...kept.value.typed, ...some }, basedOn: kept.value.basedOn ?? revision }),
    rebase: (basedOn) => keep({ ...kept.value, basedOn }),
    clear: () => keep({}),
  };
}
