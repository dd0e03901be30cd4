import { Fault } from "./fault.js";

/** A change that does not hold still is recorded after this many times `confirm`. */
const PATIENCE = 2;

const saysBlind = ({ kind, title }) => kind === "failing" && title.includes("cannot see:");
const saysSeeing = ({ kind, excerpt }) => kind === "recovered" && excerpt.includes("can see");
/** Whether an alert says that its watch cannot see. */
export const notesBlindness = ({ notes }) =>
  /has no text|No line is left|consent|Loading/.test(notes.join(" "));

/** Whether an item is a notice about sight alone, and not about failed checks. */
export const isAboutSight = (item) => saysBlind(item) || saysSeeing(item);

/** One notice each time a watch goes blind, and one when it sees again. An alert may be that notice. */
export class Sight {
  #toldBlind = false;
  /** The latest look that did not fail, and how many in a row were as blind as that. */
  #last;
  #streak = 0;

  constructor(page) {
    this.page = page;
  }

  get isSettled() {
    return !this.#toldBlind;
  }

  /** A watch that was told to be blind at one wall need not be told of the next. */
  get isToldOfWall() {
    return this.#toldBlind && !!this.#last?.hasMetGate;
  }

  /** Takes the looks of one run, all its items, and whether `status` lists the page as blind. */
  update(looks, items, listedAsBlind) {
    const { name, watch } = this.page, { confirm = 1 } = watch.options;
    const fault = (text) => new Fault(watch.name, `${name} ${text}`);
    const look = looks.findLast(({ failed }) => !failed), blind = !!look?.blind;
    // The page can be back while its new text still waits for `confirm`, and the watch is blind until then.
    const waits = confirm > 1 && listedAsBlind;
    for (const item of items) {
      const isTrue = look && blind === saysBlind(item) && blind !== this.#toldBlind;
      if (isAboutSight(item) && !isTrue) throw fault(`is wrongly told of by #${item.seq}: ${item.excerpt}`);
      if (isAboutSight(item)) this.#toldBlind = blind;
      else if (item.kind === "changed") this.#toldBlind = notesBlindness(item);
      else if (item.kind === "recovered" && !blind && !waits) this.#toldBlind = false;
    }
    if (!look) return;
    this.#streak = this.#last?.blind === blind ? this.#streak + 1 : 1;
    this.#last = { blind, hasMetGate: look.atGate || (this.#toldBlind && !!this.#last?.hasMetGate) };
    if (confirm > 1 && this.#streak < PATIENCE * confirm) return;
    if (blind !== this.#toldBlind) throw fault(`${blind ? "went blind" : "sees again"} in silence`);
    if (listedAsBlind !== undefined && listedAsBlind !== blind) {
      throw fault(`is ${blind ? "not " : ""}blind in status, unlike in the inbox`);
    }
  }
}
