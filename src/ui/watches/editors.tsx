/** Who made a watch tell less or more than it did, since that holds for everybody. */
import type { ComponentChildren } from "preact";
import { OPTIONS } from "../../core/options/table.ts";
import { whoIs } from "../../core/recorded/person.ts";
import { spellOptions } from "../../web/labels.ts";
import type { Option } from "../options/values.ts";
import { Time } from "../parts/time.tsx";
import type { WatchInFull } from "../state/api.ts";

interface Edited {
  watch: WatchInFull;
}

/** Whether an option decides what counts as a change. */
export function isRule(option: string): boolean {
  return ["terms", "filter", "compare"].includes(OPTIONS[option as Option].stage);
}

/** Mutes name their makers themselves. */
export function RuleEditors({ watch: { edits } }: Edited): ComponentChildren {
  const lines = edits.flatMap(({ options, by, at }) => {
    const rules = options.filter((option) => option !== "mutes" && isRule(option));
    const fields = spellOptions(rules as Option[]);
    return rules.length === 0 ? [] : (
      <p key={fields}>
        {whoIs(by)} changed {fields}, for everybody · <Time at={at} />
      </p>
    );
  });
  return lines.length > 0 && <footer>{lines}</footer>;
}

export function PausedBy({ watch: { paused, edits } }: Edited): ComponentChildren {
  const edit = paused && edits.find(({ options }) => options.includes("paused"));
  return edit && <p class="meta">{whoIs(edit.by)} paused it, for everybody</p>;
}
