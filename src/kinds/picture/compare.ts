/** Pictures: whether enough of their pixels differ for an alert. */
import { NO_DIFF } from "../../core/recorded/diff.ts";
import { rankFor } from "../../core/recorded/importance.ts";
import { describePixels } from "../../core/recorded/picture.ts";
import type { Silence } from "../../core/recorded/verdict.ts";
import { changeTitle } from "../../core/titles.ts";
import type { Comparison } from "../comparison.ts";
import { standIn } from "../stand_in.ts";

/** The comparison of `compare pixels`. */
export const pictureComparison: Comparison = {
  blindness: () => undefined,
  standIn,
  start: () => ({ tracked: {}, notes: [] }),
  judge({ watch, pixels }) {
    const gist = pixels ? describePixels(pixels) : "the picture changed";
    const threshold = parseFloat(watch.threshold ?? "0");
    const silenced: Silence | undefined = pixels?.percent === 0
      ? { code: "nothing_new", reason: "nothing that is compared looks different" }
      : pixels && pixels.percent < threshold
      ? { code: "under_threshold", reason: `${gist}, which is under the threshold of ${threshold}%` }
      : undefined;
    return {
      silenced,
      news: { title: changeTitle({ monitor_name: watch.name, url: watch.url }, gist) },
      diff: NO_DIFF,
      excerpt: pixels ? `Where (left,top,width,height): ${pixels.areas.join("; ")}` : "",
      matchingTerms: [],
      notes: pixels ? [] : ["It cannot say where, because the store does not hold the earlier picture."],
      marks: silenced ? [] : ["picture"],
      fired: false,
      rank: rankFor("picture"),
      tracked: {},
    };
  },
};
