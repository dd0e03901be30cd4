/** What a store lacks, in sentences: as after a restore without secrets, or with the archive's disk away. */
import type { Cure } from "../../core/cure.ts";
import { type Missing, missingIn } from "../../store/store.ts";
import { clip, count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { channelsSeenBy } from "../delivery/list_channels.ts";

/** One thing that is missing. Part of the public contract. */
export interface Lack {
  kind: "channel_secret" | "watch_secret" | "signing_key" | "segments";
  /** Of the watch or the channel. */
  name?: string;
  /** Whether checks or alerts fail for want of it. */
  stops_work: boolean;
  message: string;
}

/** All that the store lacks now, but for the channels that are not the caller's to see. */
export function readMissing(context: Context): Lack[] {
  return context.read((tx) => {
    const missing = missingIn(tx), seen = new Set(channelsSeenBy(context, tx).map(({ spec }) => spec.name));
    const secrets = missing.secrets.filter(({ of, name }) => of === "watch" || seen.has(name));
    return describeMissing(context, { ...missing, secrets });
  });
}

/** One entry for each watch and each channel, and one for all the segments. */
export function describeMissing({ caller }: Context, { secrets, key, segments }: Missing): Lack[] {
  const said = (fact: string, cure: Cure) => `${fact} ${caller.advise(cure)}`;
  const owners = Map.groupBy(secrets, ({ of, name }) => `${of} ${name}`);
  const lacks = [...owners.values()].map((own): Lack => {
    const { of, name, paused } = own[0]!;
    const what = `${own.map(({ slot }) => slot).join(" and the ")} of the ${of} "${clip(name, 80)}"`;
    const cost = of === "watch" ? "it cannot be checked" : "nothing can be sent there";
    const message = said(`The store lacks the ${what}, so ${cost}.`, `set_${of}_secret`);
    return { kind: `${of}_secret`, name, stops_work: !paused, message };
  });
  if (key) {
    const fact =
      "The store lacks the key that signed its earlier evidence, so new evidence will have another.";
    lacks.push({ kind: "signing_key", stops_work: false, message: said(fact, "restore_secrets") });
  }
  if (segments[0]) {
    const fact = `The store lacks ${count(segments.length, "segment")} of archived history, last seen in ${
      segments[0].folder
    }. Checks and alerts go on.`;
    lacks.push({ kind: "segments", stops_work: false, message: said(fact, "restore_segment") });
  }
  return lacks;
}
