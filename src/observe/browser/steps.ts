import type { KeyInput } from "puppeteer-core";
import { messageOf, MonitorError } from "../../core/errors.ts";
import { HIDDEN_SECRET } from "../../core/secret.ts";
import { formatStep, parseStep, type Step } from "../../core/step.ts";
import type { Watch } from "../../core/watch.ts";
import { chooseOption, focusField, scrollToEnd } from "./in_page.js";
import type { Tab } from "./tab.ts";
import { untilSteady } from "./waiting.ts";

/** Takes the watch's steps in order, as a person would: with real clicks and keys. */
export async function takeSteps(tab: Tab, watch: Watch): Promise<void> {
  for (const [i, step] of watch.steps.map(parseStep).entries()) {
    const name = `${i + 1} (${
      formatStep(step.action === "fill" ? { ...step, value: HIDDEN_SECRET } : step)
    })`;
    await untilSteady(tab, watch);
    tab.waitingFor = `the element of step ${name}`;
    try {
      await take(tab, step);
    } catch (error) {
      throw new MonitorError("step_failed", `Step ${name} failed: ${messageOf(error)}.`);
    }
    tab.waitingFor = undefined;
  }
  // A navigation that the last step set off may not have begun yet.
  if (watch.steps.length > 0 && (watch.wait ?? watch.wait_for) !== undefined) await untilSteady(tab, watch);
}

async function take(tab: Tab, step: Step): Promise<void> {
  const { keyboard, mouse } = tab.page;
  switch (step.action) {
    case "scroll":
      return await tab.run(scrollToEnd);
    case "press":
      return await keyboard.press(step.key as KeyInput);
    case "wait":
      return void await tab.element(step.selector, false);
    case "click": {
      const objectId = await tab.element(step.selector, true);
      await tab.session.send("DOM.scrollIntoViewIfNeeded", { objectId });
      const { quads: [corners] } = await tab.session.send("DOM.getContentQuads", { objectId });
      if (!corners) throw new Error("the element takes up no room on the page");
      return await mouse.click((corners[0]! + corners[4]!) / 2, (corners[1]! + corners[5]!) / 2);
    }
    case "fill":
      if (!await tab.runOn(await tab.element(step.selector, true), focusField)) {
        throw new Error("the element is not a field that takes text");
      }
      return await (step.value ? keyboard.sendCharacter(step.value) : keyboard.press("Delete"));
    case "select":
      // Pages often hide the real list behind one of their own drawing.
      if (!await tab.runOn(await tab.element(step.selector, false), chooseOption, step.value)) {
        throw new Error("the element has no option with that value or label");
      }
  }
}
