/** Whose each notification is, in memory. Counting 50,000 by watch takes SQLite longer than a request may. */
import { type Importance, PRECEDENCES } from "../../core/recorded/importance.ts";
import type { Reader } from "../../store/store.ts";
import type { ReviewState } from "./position.ts";

/** One watch's share of some notifications, at one level of importance. */
export interface Share {
  watch: number | null;
  importance: Importance;
  count: number;
  /** The latest few, newest first. */
  latest: number[];
  /** One of its items is pressing. One that is done counts while an older one is not, so that Done moves no share. */
  pressing: boolean;
}

/** Only a notification that waits for the model can change, so for the others it just adds to what it knows. */
export class InboxIndex {
  /** By number less one. */
  readonly #watches: (number | null)[] = [];
  readonly #precedences: number[] = [];
  readonly #notices: number[] = [];
  /** Up to this number, no importance can change any more. */
  #settled = 0;

  /**
   * With `newTo`, it counts only what that reader has yet to review. The share with the latest item comes first, even
   * if that was reviewed singly, so that marking an item as done moves none. A count may therefore be 0.
   */
  shares(
    tx: Reader,
    { newTo, noticesOnly, latest }: { newTo?: ReviewState; noticesOnly?: boolean; latest: number },
  ): Share[] {
    this.#catchUp(tx);
    const done = new Uint8Array(this.#watches.length + 1), through = newTo?.reviewed_through_seq ?? 0;
    for (const seq of newTo ? tx.reviews.singles(newTo.consumer) : []) done[seq] = 1;
    const byLevel: Record<Importance, Map<number | null, Share>> = {
      high: new Map(),
      normal: new Map(),
      low: new Map(),
    };
    const shares: Share[] = [], pressed = new Set<Share>();
    for (let i = (noticesOnly ? this.#notices : this.#watches).length; i > 0; i--) {
      const seq = noticesOnly ? this.#notices[i - 1]! : i;
      if (seq <= through) break;
      const watch = this.#watches[seq - 1] ?? null, precedence = this.#precedences[seq - 1]!;
      const importance = PRECEDENCES[precedence]!;
      let share = byLevel[importance].get(watch);
      if (!share) {
        share = { watch, importance, count: 0, latest: [], pressing: false };
        byLevel[importance].set(watch, share);
        shares.push(share);
      }
      if (precedence === 0) pressed.add(share);
      if (done[seq]) continue;
      if (importance === "high") share.pressing ||= pressed.has(share);
      if (share.count++ < latest) share.latest.push(seq);
    }
    return shares;
  }

  #catchUp(tx: Reader): void {
    const known = this.#watches.length, from = this.#settled;
    const { watches, precedences, notices } = tx.inbox.after(from);
    watches.forEach((watch, i) => this.#watches[from + i] = watch);
    precedences.forEach((precedence, i) => this.#precedences[from + i] = precedence);
    for (const seq of notices) if (seq > known) this.#notices.push(seq);
    const [awaited] = tx.judgements.awaited(1, this.#watches.length);
    this.#settled = awaited ? awaited.seq - 1 : this.#watches.length;
  }
}
