import { Edits } from "./edits.js";
import { Fault } from "./fault.js";

/** Answers that alternate or keep changing are told after this many times `confirm`. */
const PATIENCE = 2;

/**
 * What the user believes of one page, which is its first text and all that they have been told since, held against
 * what the page has shown to each check.
 */
export class Belief {
  /** The planted words that they take to be there. Undefined until the first text. */
  words;
  /** What should have been told and has not been, as `+word` or `-word`. */
  owed = new Set();
  /** The operator has muted this page's figure, which may then be told or not. */
  figureMuted = false;
  /** The operator has been promised silence about any value of this page's noise. */
  noiseMuted = false;
  /** The operator has pruned the last text while the watch was removed, so the next check has none to compare with. */
  textLost = false;
  /** For each word: whether the latest check found it, and in how many in a row that was so. */
  #streaks = new Map();
  /** For each word that was never told: how often it was seen since the last alert, with never two checks in a row that missed it. */
  #sightings = new Map();
  #everBelieved = new Set();
  /** The checks since the last alert that found something else than is believed. */
  #differing = 0;
  /** In how many checks in a row the page had the same words. */
  #standing = 0;

  constructor(page) {
    this.page = page;
    this.edits = new Edits(page);
  }

  /** Takes the looks of one run, and the alerts that it made. An alert has the words that `came` and `went`. */
  update(looks, alerts, { mayReplace }) {
    const isFirst = !this.words;
    for (const look of looks) this.#see(look);
    const texts = looks.map(({ words, missed }) => words ?? missed).filter(Boolean);
    for (const alert of alerts) {
      if (isFirst && mayReplace) continue;
      if (isFirst && looks.length < 2) this.#refuse(alert, "tells of a first text");
      if (texts.length === 0) this.#refuse(alert, "tells of a page that was not read");
      const isWordless = this.page.kind.wordless || this.page.watch.options.keep === 0 ||
        (this.textLost && alert.came.size + alert.went.size === 0);
      this.#hear(isWordless ? this.#filledIn(alert, alerts, texts.at(-1)) : alert, texts);
    }
    if (alerts.length > 0) {
      this.#differing = this.isSettled ? 0 : 1;
      this.#sightings.clear();
      this.edits.told();
    }
    if (looks.some(({ failed }) => !failed)) this.textLost = false;
    if (this.words && looks.at(-1)?.words) this.#noteDebts();
  }

  /** Whether the latest check found all as it is believed to be. */
  get isSettled() {
    return !!this.words && this.#differences().length === 0;
  }

  #see({ words, partial }) {
    if (!words || (partial && !this.words)) return;
    if (!partial) this.edits.read();
    this.words ??= new Set(words);
    this.#everBelieved = this.#everBelieved.union(this.words);
    for (const word of words.union(this.words).union(this.#streaks)) {
      const there = words.has(word), last = this.#streaks.get(word);
      const length = last?.there === there ? last.length + 1 : 1;
      this.#streaks.set(word, { there, length });
      if (there) this.#sightings.set(word, (this.#sightings.get(word) ?? 0) + 1);
      else if (length > 1) this.#sightings.delete(word);
    }
    this.#standing = Math.min(...this.#streaks.values().map(({ length }) => length), this.#standing + 1);
    if (this.#differences().length > 0) this.#differing++;
  }

  /** The words of which the latest check found the opposite of what is believed, and would be told. */
  #differences() {
    return [...this.#streaks].filter(([word, { there }]) =>
      there !== this.words.has(word) && (there || !this.page.kind.onlyNews) && !this.#isMuted(word)
    );
  }

  #isMuted(word) {
    return this.figureMuted && /^\d+$/.test(word);
  }

  #noteDebts() {
    const { confirm = 1 } = this.page.watch.options, isRestless = this.page.traits.noise === "saying beside";
    for (const [word, { there, length }] of this.#differences()) {
      const alternates = there && !this.#everBelieved.has(word) &&
        this.#sightings.get(word) >= PATIENCE * confirm;
      // A line keeps changing if it has a saying too, or if one word after another takes the place of one that went.
      const holdsStill = !isRestless && (there || this.#standing >= confirm);
      const hasLasted = length >= (holdsStill || confirm === 1 ? confirm : PATIENCE * confirm);
      if (hasLasted || alternates) this.owed.add(`${there ? "+" : "-"}${word}`);
    }
  }

  /** An alert that cannot name words tells all that differs, but for what the `others` of its run name. */
  #filledIn(alert, others, text) {
    const unnamed = (words, side) => others.reduce((left, other) => left.difference(other[side]), words);
    const came = unnamed(text.difference(this.words), "came"),
      went = unnamed(this.words.difference(text), "went");
    return { ...alert, came, went };
  }

  #hear(alert, texts) {
    const { kind, traits, watch } = this.page,
      heeded = (words) => [...words].filter((word) => !this.#isMuted(word));
    const came = heeded(alert.came), went = kind.onlyNews ? [] : heeded(alert.went);
    for (const word of came) {
      if (this.words.has(word)) this.#refuse(alert, `tells of ${word}, which the user knew`);
      if (!texts.some((text) => text.has(word)) && !this.owed.has(`+${word}`)) {
        this.#refuse(alert, `tells of ${word}, which is not there`);
      }
      this.words.add(word);
      this.#everBelieved.add(word);
      this.owed.delete(`+${word}`);
    }
    for (const word of went) {
      if (!this.words.has(word)) {
        this.#refuse(alert, `says that ${word} went, which the user did not know of`);
      }
      if (texts.every((text) => text.has(word))) {
        this.#refuse(alert, `says that ${word} went, which is there`);
      }
      this.words.delete(word);
      this.owed.delete(`-${word}`);
    }
    const excused = (traits.noisy && !this.noiseMuted) || this.edits.mayDiffer || this.textLost,
      { confirm = 1 } = watch.options;
    const tellsFigure = this.figureMuted && alert.came.size + alert.went.size > 0;
    if (came.length + went.length === 0 && !tellsFigure && !excused) {
      this.#refuse(alert, "tells of no change");
    }
    // Noise that is let through, or a muted line, is a change that has been there all along.
    const mayBeEarly = this.edits.mayHurry || traits.noise || this.figureMuted || this.textLost;
    if (this.#differing < confirm && !mayBeEarly && came.length + went.length > 0) {
      this.#refuse(alert, `came after ${this.#differing} of ${confirm} checks`);
    }
  }

  #refuse({ seq }, why) {
    throw new Fault(this.page.watch.name, `#${seq} on ${this.page.name} ${why}`);
  }
}
