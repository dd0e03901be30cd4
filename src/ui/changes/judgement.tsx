/** What a model said of a change. Its sentence is text, and is always marked as a model's. */
import { Bot } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Judged } from "../../core/recorded/judgement.ts";

export function Judgement(
  { of: { judgement, unjudged, about } }: { of: Judged & { about?: string } },
): ComponentChildren {
  if (!judgement && !unjudged) return null;
  const wish = about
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
            A model ({judgement.model}) says this is {!judgement.relevant && "not "}about {wish}:{" "}
            <q>
              <bdi>{judgement.summary}</bdi>
            </q>
          </span>
        )
        : <span>No model has judged whether this is about {wish}. {unjudged!.message}</span>}
    </p>
  );
}
