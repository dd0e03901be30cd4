import { hash } from "node:crypto";
import { apiError, completion, rateLimited, serveModel, verdict } from "../support/model.js";
import { Dice } from "./dice.js";

/** How the model answers. A fickle one goes by the question alone, since several are asked at once. */
const MOODS = {
  fickle: ({ messages }) => verdict(hash("sha1", messages[1].content.replace(/:\d+/g, "")) < "8"),
  steered: () => verdict(false),
  confused: () => completion("It depends."),
  limited: () => rateLimited(0),
  down: () => apiError(503, {}, { "retry-after": "0" }),
};

/** The model, and who has a wish. It has dice of its own, so that a seed's history is the same with and without it. */
export class Wishes {
  mood = "fickle";

  constructor(seed, server) {
    this.dice = new Dice(-seed);
    this.model = serveModel(server, (request) => MOODS[this.mood](request));
  }

  /** The option for a new watch. A picture has no words to judge. */
  draw({ compare }) {
    return compare !== "pixels" && this.dice.chance(0.4) ? { about: "changes to fees" } : {};
  }

  /** Now and then gives the model another mood, and returns that. */
  sway() {
    return this.dice.chance(0.3) && (this.mood = this.dice.pick(Object.keys(MOODS)));
  }
}
