/** Downloading a backup, and giving one to a server that has nothing yet. */
import { ArchiveRestore, Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../util/text.ts";
import { Button } from "../parts/controls.tsx";
import { DropZone } from "../parts/drop_zone.tsx";
import { Form, TextField } from "../parts/form.tsx";
import { Card } from "../parts/screen.tsx";
import { Downloaded, Notice, Waiting } from "../parts/states.tsx";
import { minute } from "../parts/time.tsx";
import { tell, useAction } from "../state/acting.ts";
import { ApiError, call, download } from "../state/api.ts";
import { mayChange, pulse } from "../state/live.ts";
import { useLive } from "../state/loading.ts";

const AGE_MAGIC = "age-encryption.org/";

/** Restoring, while there is nothing here to lose; and backing up from then on. */
export function Backup(): JSX.Element | null {
  const { data } = useLive("GET /missing", {});
  if (!data) return null;
  return data.empty && mayChange.value ? <Restore /> : <BackUp />;
}

function BackUp(): JSX.Element {
  const [passphrase, setPassphrase] = useState(""), [again, setAgain] = useState("");
  const [notes, setNotes] = useState<string[]>();
  const action = useAction(async () => {
    setNotes(undefined);
    if (!mayChange.value) return setNotes(await download("GET /backup", {}));
    if (passphrase && again !== passphrase) {
      throw new ApiError("usage", "The two passphrases differ.", "again");
    }
    setNotes(await download("POST /backup", { passphrase }));
  });
  return (
    <Card title="Back up">
      <Form action={action} buttons={<Button icon={Download} busy={action.busy}>Download a backup</Button>}>
        <p class="hint">
          {mayChange.value
            ? "One file with everything: watches, history, passwords, the addresses for alerts and the key that signs evidence. To restore it, give it to a new server here."
            : "One file with all watches and their history. This server is read-only, so passwords and the addresses for alerts stay on it."}
        </p>
        {mayChange.value && (
          <>
            <TextField
              name="passphrase"
              kind="secret"
              label="Passphrase"
              hint="Keep it somewhere safe. Without it nobody can open the file, not even you."
              value={passphrase}
              onValue={setPassphrase}
            />
            <TextField name="again" kind="secret" label="Once more" value={again} onValue={setAgain} />
          </>
        )}
        <Downloaded what="The backup" notes={notes} />
      </Form>
    </Card>
  );
}

function Restore(): JSX.Element {
  const [chosen, setChosen] = useState<{ file: File; isSealed: boolean }>(),
    [passphrase, setPassphrase] = useState("");
  const choose = async (file: File) =>
    setChosen({ file, isSealed: await file.slice(0, AGE_MAGIC.length).text() === AGE_MAGIC });
  const action = useAction(async () => {
    const { file } = chosen!,
      headers = { "x-monitor-passphrase": encodeURIComponent(passphrase.toWellFormed()) };
    const held = await call("POST /restore", { file_name: file.name }, { file, headers });
    const things = `${count(held.watch_count, "watch", "watches")} and ${
      count(held.channel_count, "place")
    } for alerts`;
    tell({ text: `Restored ${things}, as of ${minute(held.backed_up_at)}.` });
  });
  const button = <Button look="primary" icon={ArchiveRestore} busy={action.busy}>Restore</Button>;
  return (
    <Card title="Restore a backup">
      <Form action={action} buttons={chosen && button}>
        <DropZone title={chosen?.file.name ?? "Drop a backup here, or choose one"} onFile={choose}>
          One that monitor made, here or on another machine. It is checked before anything changes.
        </DropZone>
        {chosen?.isSealed && (
          <TextField
            name="passphrase"
            kind="secret"
            label="Passphrase"
            value={passphrase}
            onValue={setPassphrase}
          />
        )}
        {chosen && pulse.value?.has_accounts && (
          <Notice kind="warning">
            The backup's accounts will take the place of those here, and everybody signs in again. The link
            that this server printed goes on working.
          </Notice>
        )}
        {action.busy && <Waiting>Checking the backup…</Waiting>}
      </Form>
    </Card>
  );
}
