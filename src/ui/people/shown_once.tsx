import { Copy } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field } from "../parts/form.tsx";

interface Secret {
  title: string;
  label: string;
  value: string;
  hint: ComponentChildren;
  onClose(): void;
}

/** A link or a token that the server will not give again. */
export function ShownOnce({ title, label, value, hint, onClose }: Secret): JSX.Element {
  const input = useRef<HTMLInputElement>(null), [said, setSaid] = useState("");
  const copy = async () => {
    input.current!.select();
    // Over plain HTTP a browser has no clipboard to offer.
    const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    setSaid(copied ? "Copied." : "It is selected. Copy it from there.");
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="form">
        <Field name="secret" label={label} hint={hint}>
          {(wiring) => (
            <input
              {...wiring}
              ref={input}
              type="text"
              readOnly
              value={value}
              onFocus={() => input.current!.select()}
            />
          )}
        </Field>
        <div class="buttons">
          <span class="meta" role="status">{said}</span>
          <Button look="primary" icon={Copy} onClick={copy}>Copy</Button>
        </div>
      </div>
    </Dialog>
  );
}
