import { Fault } from "./fault.js";

const FAIL_AFTER = 3;

/** Whether each change of a watch with a wish is judged or says why not, and a model that keeps failing shows. */
export class Judgements {
  #failures = 0;

  constructor(world) {
    this.world = world;
  }

  /** `items` are the inbox's new ones. */
  update(items, status) {
    const { world } = this, { mood, model } = world.wishes, works = mood === "fickle" || mood === "steered";
    const asked = model.asked.splice(0).length;
    let wished = 0;
    for (const { seq, kind, url, judgement, unjudged, importance, truncated } of items) {
      const { name, options } = world.pageAt(url).watch, fault = (text) => new Fault(name, `#${seq} ${text}`);
      if (kind !== "changed" || !options.about) {
        if (judgement || unjudged) throw fault("was put to the model with no wish");
        continue;
      }
      wished++;
      if (!judgement === !unjudged) throw fault("has no judgement, and no reason for that");
      if (judgement && !works) throw fault(`has a judgement of a model that is ${mood}`);
      if (judgement?.relevant && importance !== "high") throw fault("meets the wish, and is not high");
      if (judgement && truncated && !judgement.relevant) throw fault("was dismissed on a part of it");
      if (judgement) this.#failures = 0;
      else if (!works) this.#failures++;
    }
    if (wished === 0 && asked > 0) throw new Fault(undefined, "the model was asked with no wish");
    if (status.model && status.model.failing !== this.#failures >= FAIL_AFTER) {
      throw new Fault(
        undefined,
        `after ${this.#failures} failures of the model, status says ${JSON.stringify(status.model)}`,
      );
    }
  }

  /** Call it once the model has answered a test. */
  recovered() {
    this.#failures = 0;
    this.world.wishes.model.asked.length = 0;
  }
}
