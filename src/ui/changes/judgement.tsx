/** What a model said of a change. Its sentence is text, and is always marked as a model's. */
import { Bot } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Judged } from "../../core/recorded/judgement.ts";

/** `brief` is for a row of a list, which leaves out the wish and the reason for no verdict. */
export function Judgement(
  { of: { judgement, unjudged, about }, brief }: { of: Judged & { about?: string }; brief?: boolean },
): ComponentChildren {
  if (!judgement && !unjudged) return null;
  const wish = about && !brief
    ? (
      <>
        “<bdi>{about}</bdi>”
      </>
    )
    : "what matters here";
  return (
    <p class="judgement">
      <Bot />
      {judgement
        ? (
          <span>
            A model{!brief && ` (${judgement.model})`} says this is {!judgement.relevant && "not "}about{" "}
            {wish}:{" "}
            <q>
              <bdi>{judgement.summary}</bdi>
            </q>
          </span>
        )
        : <span>The model did not judge whether this is about {wish}. {!brief && unjudged!.message}</span>}
    </p>
  );
}
