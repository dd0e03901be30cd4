/** Checking a file of evidence, whoever made it. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DropZone } from "../parts/drop_zone.tsx";
import { Card } from "../parts/screen.tsx";
import { Failed, Notice, Waiting } from "../parts/states.tsx";
import { minute } from "../parts/time.tsx";
import { useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";

type Verdict = Result<"POST /evidence/verify">;

export function CheckEvidence(): JSX.Element {
  const [name, setName] = useState<string>(), [verdict, setVerdict] = useState<Verdict>();
  const action = useAction(async (file: File) => {
    setName(file.name);
    setVerdict(undefined);
    setVerdict(await call("POST /evidence/verify", {}, { file }));
  });
  return (
    <Card title="Check evidence">
      <div class="form">
        <DropZone title={name ?? "Drop a file of evidence here, or choose one"} onFile={action.run}>
          The ZIP file as it was downloaded, from this server or another. You'll see whether it was altered.
        </DropZone>
        {action.busy && <Waiting>Checking the file…</Waiting>}
        <Failed of={action.error} />
        {verdict && <Told verdict={verdict} />}
      </div>
    </Card>
  );
}

function Told({ verdict }: { verdict: Verdict }): JSX.Element {
  const { url, seen_at, earlier_seen_at, failed_at, has_text, key, own_key, stamp } = verdict;
  return (
    <Notice kind={own_key && has_text ? "good" : "warning"}>
      <p>
        <b>It has not been altered since it was signed.</b> It shows <bdi>{url}</bdi> {earlier_seen_at
          ? `before and after it changed, between ${minute(earlier_seen_at)} and ${minute(seen_at)}.`
          : `as it was seen on ${minute(seen_at)}.`}
      </p>
      {!has_text && <p>It does not hold the page's text, only its hash.</p>}
      {failed_at.map((at) => <p key={at}>A check failed on {minute(at)}.</p>)}
      <p>
        {own_key
          ? "This server signed it, with the key"
          : "This server did not sign it, and anybody can make a key. Compare this one with its keeper's:"}
        {" "}
        <code>{key}</code>
      </p>
      <p>
        {!stamp
          ? "It has no time stamp."
          : stamp.verified
          ? `${stamp.authority} stamped it on ${minute(stamp.at)}.`
          : `It has a time stamp of ${minute(stamp.at)}, from an authority that this server does not know.`}
      </p>
    </Notice>
  );
}
