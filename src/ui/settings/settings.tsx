/** The reader's own choices; import, export and backup; and whether the record verifies. */
import { Download, ShieldCheck } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../util/text.ts";
import { timesOf } from "../options/words.ts";
import { Button } from "../parts/controls.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Notice } from "../parts/states.tsx";
import { OwnTokens, You } from "../people/own_account.tsx";
import { type Action, useAction } from "../state/acting.ts";
import { useFilters } from "../state/address.ts";
import { call, download, type Result } from "../state/api.ts";
import { may, mayChange, server } from "../state/live.ts";
import { Backup } from "./backup.tsx";
import { Devices } from "./devices.tsx";
import { Import } from "./import.tsx";
import { Room } from "./room.tsx";

const PARTS = [["you", "You", Own], ["data", "Data", Data], [
  "server",
  "Server",
  Server,
]] as const;

export function Settings(): JSX.Element {
  const { query: { view }, href } = useFilters();
  const [shown, , Part] = PARTS.find(([one]) => one === view) ?? PARTS[0];
  return (
    <div class="stack narrow">
      <Header title="Settings" />
      <nav class="switcher parts" aria-label="Parts of Settings">
        {PARTS.map(([one, label]) => (
          <a key={one} href={href({ view: one })} aria-current={one === shown}>{label}</a>
        ))}
      </nav>
      <Part />
    </div>
  );
}

function Own(): JSX.Element {
  return (
    <>
      <You />
      <Devices />
      <OwnTokens />
    </>
  );
}

function Data(): JSX.Element {
  return (
    <>
      {mayChange.value && <Import />}
      {may("manage_store") && <Backup />}
      <Card title="Your data">
        <Task
          title="Export"
          about="The list of watches, as a file that can be imported again."
          button="Export"
          action={useAction(() => download("GET /export", {}))}
        />
        <Verify />
      </Card>
    </>
  );
}

function Server(): JSX.Element {
  const { version, every, policy } = server.value!;
  return (
    <>
      <Room />
      <Card title="This server">
        <ul class="points">
          <li>
            It runs monitor {version}. <a href="/api/v1/openapi.json" target="_blank">Its API</a>{" "}
            does all that this app does.
          </li>
          <li>
            A watch with no times of its own is checked{" "}
            {timesOf(every).replace(/^./, (first) => first.toLowerCase())}.
          </li>
          <li>
            It fetches {policy.allow_http ? "http: and https:" : "only https:"} pages, from{" "}
            {policy.allow_hosts?.join(", ") ?? "public addresses"}
            {policy.allow_private.length > 0 && ` and from ${policy.allow_private.join(", ")}`}. Only whoever
            starts it can change that.
          </li>
        </ul>
      </Card>
    </>
  );
}

function Task(
  { title, about, button, action, children }: {
    title: string;
    about: string;
    button: string;
    action: Action<[]>;
    children?: ComponentChildren;
  },
): JSX.Element {
  return (
    <div class="task">
      <div>
        <h3>{title}</h3>
        <p class="meta">{about}</p>
      </div>
      <Button icon={button === "Check" ? ShieldCheck : Download} busy={action.busy} onClick={action.run}>
        {button}
      </Button>
      {action.error ? <Notice kind="fault">{action.error.message}</Notice> : children}
    </div>
  );
}

function Verify(): JSX.Element {
  const [result, setResult] = useState<Result<"POST /verify">>();
  const action = useAction(async () => (setResult(undefined), setResult(await call("POST /verify", {}))));
  return (
    <Task
      title="Check the history"
      about="Every check and every change is written down, in a way that shows if it was altered later."
      button="Check"
      action={action}
    >
      {result && (result.ok
        ? (
          <Notice kind="good">
            The history is whole: {count(result.events, "entry", "entries")} and{" "}
            {count(result.snapshots, "stored text")}. It ends with <code>{result.head}</code>
          </Notice>
        )
        : <Notice kind="fault">{result.error.message}</Notice>)}
    </Task>
  );
}
