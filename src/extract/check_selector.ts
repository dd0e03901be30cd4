import { messageOf, usageError } from "../core/errors.ts";
import { clip } from "../core/text.ts";
import { selectorKind } from "./options.ts";

const LANGUAGES = { css: "CSS", xpath: "XPath", jsonpath: "JSONPath" };

/** Refuses a selector that could never match, when it is entered rather than at every check. */
export async function checkSelector(selector: string, allowed = ["css", "xpath", "jsonpath"]): Promise<void> {
  const kind = selectorKind(selector);
  if (!allowed.includes(kind)) {
    throw usageError(`The selector ${selector} is ${LANGUAGES[kind]}, which cannot be used here.`);
  }
  try {
    if (kind === "xpath") (await import("./xpath.ts")).checkXPath(selector);
    else if (kind === "jsonpath") await (await import("./json.ts")).checkJsonPath(selector);
    else if (/[>+~,]\s*$/.test(selector)) throw new Error("it ends in a combinator");
    else (await import("css-select")).compile(selector);
  } catch (error) {
    const cause = /XP\w+\d+:.*/.exec(messageOf(error))?.[0] ?? messageOf(error).split("\n")[0]!;
    throw usageError(`The selector ${selector} is not valid ${LANGUAGES[kind]}: ${clip(cause.trim(), 120)}`);
  }
}
