import { Upload } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

/** A place to drop a file on, or to choose one. `children` say what kind. */
export function DropZone(
  { title, onFile, children }: { title: string; onFile(file: File): unknown; children: ComponentChildren },
): JSX.Element {
  const [over, setOver] = useState(false);
  const take = (files?: FileList | null) => files?.[0] && onFile(files[0]);
  return (
    <label
      class={over ? "drop over" : "drop"}
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => (event.preventDefault(), setOver(false), take(event.dataTransfer?.files))}
    >
      <Upload />
      <b>{title}</b>
      <span class="meta">{children}</span>
      <input
        class="unseen"
        type="file"
        onChange={({ currentTarget }) => (take(currentTarget.files), currentTarget.value = "")}
      />
    </label>
  );
}
