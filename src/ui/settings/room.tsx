/** What takes the room in the store, and which watches add to it fastest. */
import type { JSX } from "preact";
import { formatBytes } from "../../util/text.ts";
import { Card } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import type { Result } from "../state/api.ts";
import { useCall } from "../state/loading.ts";

type Listed = Result<"GET /room">["largest"];

export function Room(): JSX.Element {
  const room = useCall("GET /room", {});
  return (
    <Card title="Room on disk">
      <Loaded from={room}>
        {({ bytes, text_bytes, file_bytes, search_bytes, log_bytes, since, fastest, largest }) => (
          <div class="form">
            <p>
              Everything together takes {formatBytes(bytes)}: {formatBytes(text_bytes)} for the pages' texts,
              {" "}
              {formatBytes(file_bytes)} for evidence and pictures, {formatBytes(search_bytes)}{" "}
              for searching and {formatBytes(log_bytes)} for the record of checks.
            </p>
            {fastest.length > 0 && (
              <div>
                <h3>
                  Grown most since <Time at={since} exact />
                </h3>
                <Watches listed={fastest} size="added_bytes" />
              </div>
            )}
            {largest.length > 0 && (
              <div>
                <h3>Most texts, evidence and pictures</h3>
                <Watches listed={largest} size="bytes" />
              </div>
            )}
            <p class="meta">
              To slow a watch's growth, check it less often, or edit it under “What is kept”.
            </p>
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function Watches({ listed, size }: { listed: Listed; size: "bytes" | "added_bytes" }): JSX.Element {
  return (
    <ul class="points">
      {listed.map(({ id, name, removed, [size]: bytes }) => (
        <li key={id}>
          {removed
            ? (
              <>
                <bdi>{name}</bdi> (removed)
              </>
            )
            : (
              <a href={`/watches/${id}`}>
                <bdi>{name}</bdi>
              </a>
            )}: {formatBytes(bytes)}
        </li>
      ))}
    </ul>
  );
}
