/** Importing a file: first as a dry run, which is all that dropping it does. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../core/titles.ts";
import { count } from "../../util/text.ts";
import { LABELS, VALUE_LABELS } from "../../web/labels.ts";
import { Button } from "../parts/controls.tsx";
import { DropZone } from "../parts/drop_zone.tsx";
import { CheckField, SelectField } from "../parts/form.tsx";
import { Card, Sample } from "../parts/screen.tsx";
import { Failed, Notice, Waiting } from "../parts/states.tsx";
import { useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";
import { withoutCommands } from "../state/plain.ts";

type Outcome = Result<"POST /import">;

interface Choices {
  upgrade_http: boolean;
  overwrite: boolean;
  file_encoding: string;
}

const SWITCH_WORDS = new Map([["true", "on"], ["false", "off"]]);
const ENCODINGS = [["", "Unicode, or as the file says"], [
  "windows-1252",
  "Western European (older Excel)",
]] as const;

export function Import(): JSX.Element {
  const [file, setFile] = useState<File>(),
    [outcome, setOutcome] = useState<Outcome>();
  const [choices, setChoices] = useState<Choices>({
    upgrade_http: false,
    overwrite: false,
    file_encoding: "",
  });
  const action = useAction(async (file: File, choices: Choices, dry_run: boolean) => {
    setFile(file);
    setChoices(choices);
    if (dry_run) setOutcome(undefined);
    setOutcome(await call("POST /import", { file_name: file.name, ...choices, dry_run }, { file }));
  });
  const tryOut = (given: File | undefined, changes: Partial<Choices> = { overwrite: false }) =>
    given && action.run(given, { ...choices, ...changes }, true);
  const changes = outcome ? outcome.added + outcome.edited + outcome.notifications + outcome.versions : 0;
  const hasPlain = choices.upgrade_http || outcome?.watches.some(({ url }) => url.startsWith("http:"));
  return (
    <Card title="Import">
      <div class="form">
        <DropZone title={file?.name ?? "Drop a file here, or choose one"} onFile={tryOut}>
          A list of addresses, an Excel or CSV file, bookmarks, OPML, or an export from changedetection.io,
          urlwatch or Distill. You'll see what would happen first.
        </DropZone>
        {action.busy && !outcome && <Waiting>Reading the file…</Waiting>}
        <Failed of={action.error} />
        {outcome && <Told outcome={outcome} />}
        {file && outcome?.dry_run !== false && (
          <>
            {hasPlain && (
              <CheckField
                name="upgrade_http"
                label="Watch its http: addresses over https:"
                checked={choices.upgrade_http}
                onCheck={(upgrade_http) => tryOut(file, { upgrade_http })}
              />
            )}
            {(choices.overwrite || outcome?.watches.some(({ kept }) => kept)) && (
              <CheckField
                name="overwrite"
                label="Undo those edits, and go by the file"
                checked={choices.overwrite}
                onCheck={(overwrite) => tryOut(file, { overwrite })}
              />
            )}
            {(!!choices.file_encoding || !!outcome?.error_count) && (
              <SelectField
                name="file_encoding"
                label="The file's encoding"
                choices={ENCODINGS}
                value={choices.file_encoding}
                onValue={(file_encoding) => tryOut(file, { file_encoding })}
              />
            )}
            {changes > 0 && (
              <div class="buttons">
                <Button look="primary" busy={action.busy} onClick={() => action.run(file, choices, false)}>
                  Import
                </Button>
              </div>
            )}
          </>
        )}
      </div>
    </Card>
  );
}

function Told({ outcome }: { outcome: Outcome }): JSX.Element {
  const { dry_run, added, edited, unchanged, duplicates, versions, error_count, note_count } = outcome;
  const totals = [
    `${count(added, "watch", "watches")} ${dry_run ? "would be added" : "added"}`,
    edited && `${edited} ${dry_run ? "would be changed" : "changed"}`,
    unchanged && `${unchanged} here already`,
    duplicates && `${count(duplicates, "duplicate")} left out`,
    versions && `${count(versions, "earlier version")} ${dry_run ? "would come" : "came"} along`,
    error_count && `${error_count} not understood`,
  ];
  const remarks = (all: Outcome["errors"]) =>
    all.map(({ where, name, message }) => `${where}${name ? ` (${name})` : ""}: ${withoutCommands(message)}`);
  const watches = outcome.watches.filter(({ outcome }) => outcome !== "unchanged");
  const spared = outcome.watches.filter(({ kept }) => kept);
  return (
    <>
      <Notice
        kind={dry_run ? "plain" : "good"}
        action={!dry_run && <a class="button" href="/watches?sort=added">See them</a>}
      >
        {dry_run && "Nothing is imported yet. "}
        {totals.filter(Boolean).join(", ")}.
      </Notice>
      <Listing title="Not understood" total={error_count} lines={remarks(outcome.errors)} />
      <Listing title="Worth knowing" total={note_count} lines={remarks(outcome.notes)} />
      {dry_run && (
        <Listing
          title="Watches"
          total={added + edited}
          lines={watches.map(({ name, url, changes }) =>
            shownName(name, url) + describe(changes, (from, to) => `from ${from} to ${to}`)
          )}
        />
      )}
      <Listing
        title="Edited here since, and kept"
        total={spared.length}
        lines={spared.map(({ name, url, kept }) =>
          shownName(name, url) + describe(kept, (from, to) => `stays ${from}, and the file has ${to}`)
        )}
      />
    </>
  );
}

/** What follows a watch's name. */
function describe(
  changes: Outcome["watches"][number]["changes"],
  words: (from: string, to: string) => string,
): string {
  return changes?.map(({ option, from, to }) => {
    const value = (text: string | null) =>
      text === null ? "the usual" : `“${VALUE_LABELS[option]?.[text] ?? SWITCH_WORDS.get(text) ?? text}”`;
    return ` · ${LABELS[option]}: ${words(value(from), value(to))}`;
  }).join("") ?? "";
}

function Listing(
  { title, total, lines }: { title: string; total: number; lines: string[] },
): ComponentChildren {
  return total > 0 && (
    <div>
      <h3>{title}</h3>
      <Sample label={title} lines={lines}>
        {total > lines.length && <p class="meta">and {(total - lines.length).toLocaleString()} more</p>}
      </Sample>
    </div>
  );
}
