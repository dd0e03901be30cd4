/** What a reader has asked not to hear of again. Mutes are a watch option, so the log holds these shapes. */

/** A stretch of a page, by two lines that stand on it once. One that is absent stands for the top or the bottom. */
export interface Place {
  after?: string;
  before?: string;
  /** How many lines lie between each of those two and the stretch. */
  gaps?: [number, number];
}

interface Taught {
  /** The notifications that made it and widened it. */
  from?: number[];
}

/** These lines coming or going at `place`; with no place, all of them together, anywhere. */
export interface LinesMute extends Taught {
  kind: "lines";
  lines: string[];
  place?: Place;
}

/** The values in a line that fits `pattern`: the line at `place`, `every` such line, or else the only one. */
export interface SlotMute extends Taught {
  kind: "slot";
  pattern: string;
  place?: Place;
  every?: true;
  /** How the line must be built: see `shapeOf`. It keeps a mute of any words off other content. */
  shape?: string;
  /** States such as "closed" that it covers. Any other alerts, whatever the pattern allows. */
  seen?: string[];
}

/** The items at a place changing their order. */
export interface OrderMute extends Taught {
  kind: "order";
  place: Place;
  /** A line that is no deeper than this starts an item. */
  depth: number;
}

/** The items at a place changing their order, or giving way to others that are built like them. */
export interface BoxMute extends Omit<OrderMute, "kind"> {
  kind: "box";
  /** The most items that it has held. */
  items: number;
  /** How its lines are built: see `shapeOf`. */
  shapes: string[];
  /** Its items have shown amounts of money. */
  amounts?: true;
  /** An item that tells of an outage, stock, a sale or a deadline is not muted. */
  except_news?: true;
}

/** One rule of a watch's `mutes`. */
export type Mute = LinesMute | SlotMute | OrderMute | BoxMute;

/** Where a value changed, a mute covers either the values that were seen or any value there. */
export const MUTED_VALUES = ["these", "any"] as const;
export type MutedValues = typeof MUTED_VALUES[number];

/** Every edit of a watch writes all of its mutes to the log again. */
export const MAX_MUTES = 100, MAX_MUTES_CHARS = 100_000;
/** An alert past these is too much for anybody to have read and found worthless. */
export const MAX_ALERT_LINES = 300, MAX_ALERT_MUTES = 20;
/** Past these, a change alerts whatever is muted. */
export const MAX_CHANGED_LINES = 2_000, MAX_PAGE_LINES = 50_000;
/** A longer line is muted only as it stands. */
export const MAX_LINE_CHARS = 20_000;
/** How many states a slot remembers. */
export const MAX_SEEN = 24;
/** How many of its notifications a mute names. */
export const MAX_SOURCES = 50;
