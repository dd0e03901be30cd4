/**
 * How a target's match is known again once the target matches nothing. It holds digests, and none of the page's text.
 * It is kept beside the last response, outside the log.
 */

/** A text of the page. Each rarity is one over the number of times that the page showed it. */
export interface TextMark {
  exact: number;
  exactRarity: number;
  /** The text with any number in the place of each of its own. */
  form: number;
  formRarity: number;
}

/** What a target matched, and what stood around it. */
export interface Trace {
  /** How many elements it matched. */
  matches: number;
  chars: number;
  text: TextMark;
  /** A sample of its words, without numbers. */
  words: number[];
  /** The words of its id, its classes and the like, and the rarity of such an element. */
  names: number[];
  namesRarity: number;
  /** Those of the elements around it. */
  outerNames: number[];
  /** Absent if the trace was made from stored lines, which say nothing of the page around them. */
  setting?: Setting;
}

/** Where a match stood. */
export interface Setting {
  tag: string;
  heading?: number;
  /** The texts beside it, the nearest first. */
  before: TextMark[];
  after: TextMark[];
  /** If the text before it is its label: the form of the two together. */
  withLabel?: number;
}

/** A target as it last matched. */
export interface LastMatch {
  target: string;
  trace: Trace;
}
