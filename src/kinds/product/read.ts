import { MonitorError } from "../../core/errors.ts";
import { detectType } from "../../formats/detect_type.ts";
import { checkElements } from "../../page/element_limit.ts";
import { type Body, selectorKind } from "../../page/options.ts";
import { chooseScope, refuseIfGone, withNames } from "../by_name.ts";
import { inPage } from "../in_page.ts";
import type { ReadRequest, ReadText } from "../reader.ts";
import { readProduct } from "./read_product.ts";
import { productLines } from "./wording.ts";

/** The page's own product. Throws `no_product` if it has none. */
export async function read(body: Body, options: ReadRequest): Promise<ReadText> {
  const type = detectType(body, "body");
  if (type !== "html") {
    throw new MonitorError("no_product", `The response is ${type} content, and not a shop's page.`);
  }
  if (selectorKind(options.target) === "jsonpath") {
    throw new MonitorError("no_product", "A product's target must be CSS or XPath.", "drop_target");
  }
  const { product, shape, side, byName } = await inPage(body, options, async ({ html }) => {
    checkElements(html);
    const chosen = await chooseScope(html, options);
    refuseIfGone(chosen.byName);
    const { variant, shape: known, side } = options;
    const found = readProduct(html, body.url, { variant, known, side, chosen });
    return { ...found, byName: chosen.byName };
  });
  return withNames({
    version: 1,
    type: "product",
    lines: productLines(product, side),
    product,
    signs: { heading: product.name, shape, side },
  }, byName);
}
