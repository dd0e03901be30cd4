/** Trying a wish on a watch's past. Each question may cost money, so it waits to be asked. */
import type { JSX } from "preact";
import { count } from "../../util/text.ts";
import { Judgement } from "../changes/judgement.tsx";
import type { Edit } from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Loaded } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import { useOnRequest } from "../state/loading.ts";

/** `rules` has the wish, and the other rules that are being changed with it. */
export function WishTrial({ id, rules }: { id: number; rules: Edit }): JSX.Element {
  const trial = useOnRequest("POST /watches/{id}/backtest", { id, ...rules });
  if (!trial.isAsked) return <Button onClick={trial.ask}>Ask the model about past alerts</Button>;
  return (
    <Loaded from={trial} waiting="Asking the model…">
      {(tried) =>
        tried?.wish && (
          <>
            <p>
              {tried.steps.length === 0
                ? "There is no past alert to try this on."
                : `Of ${
                  count(tried.stays + tried.new, "past alert")
                }, the model finds that ${tried.wish.relevant} would ` +
                  `have mattered and ${tried.wish.irrelevant} would not.`}
            </p>
            <ul>
              {tried.steps.filter(({ outcome }) => outcome !== "goes").map((step) => (
                <li key={step.version}>
                  <bdi>{step.gist}</bdi>{" "}
                  <span class="meta">
                    <Time at={step.at} />
                  </span>
                  <Judgement of={step} />
                </li>
              ))}
            </ul>
          </>
        )}
    </Loaded>
  );
}
