/** The reader's own choices, which this browser keeps. */
import { computed, signal } from "@preact/signals";

/** Who reads, and how. */
export interface Me {
  name: string;
  /** Done then clears an item for this reader alone. */
  ownInbox: boolean;
  shortcuts: boolean;
  sideBySide: boolean;
}

const KEY = "me", READER = "reader";

export const me = signal<Me>({
  name: "",
  ownInbox: false,
  shortcuts: true,
  sideBySide: false,
  ...JSON.parse(localStorage.getItem(KEY) ?? "{}"),
});

/** The server then knows who reads, and the name that this browser keeps counts for nothing. */
export const hasAccount = signal(false);

/** Why the reader is asked to sign in again. */
export const farewell = signal("");

/** Whose reviews count, for a reader with no account. */
export const consumer = computed(() =>
  !hasAccount.value && me.value.ownInbox && me.value.name.trim() || undefined
);

export function choose(choices: Partial<Me>): void {
  me.value = { ...me.value, ...choices };
  localStorage.setItem(KEY, JSON.stringify(me.value));
}

/** Whoever was last signed in at this tab, unless they signed out. It is empty for the holder of the server's link. */
export function lastReader(): string | null {
  return sessionStorage.getItem(READER);
}

/** The drafts in a tab are one person's. However their session ended, the next finds none of them. */
export function handTabTo(name = ""): void {
  if (lastReader() === name) return;
  if (lastReader() !== null) sessionStorage.clear();
  sessionStorage.setItem(READER, name);
}
