import { Link } from "lucide-preact";
import type { JSX } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import { isOwnOrigin } from "../../core/address/origin.ts";
import { parsePageUrl } from "../../core/address/url.ts";
import { spellOptions } from "../../web/labels.ts";
import { type Option, SECRET_OPTIONS } from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { tell } from "../state/acting.ts";
import { withQuery } from "../state/api.ts";
import { type NewWatch, UNCHOSEN, useNewWatch } from "./new_watch.tsx";

interface UrlBoxProps {
  initial?: string;
  autoFocus?: boolean;
  /** Called for the address that was being looked at already. */
  onAgain?(): void;
  onTyped?(text: string): void;
}

/** One box for an address. Pasting one is enough. */
export function UrlBox({ initial = "", autoFocus, onAgain, onTyped }: UrlBoxProps): JSX.Element {
  const { route, path, query } = useLocation(), draft = useNewWatch();
  const [typed, setTyped] = useState(initial), input = useRef<HTMLInputElement>(null);
  useEffect(() => setTyped(initial), [initial]);
  useEffect(() => onTyped?.(typed), [typed]);
  useEffect(() => void (autoFocus && input.current!.focus()), []);
  const look = (given: string) => {
    const { url, basic_auth } = withoutPassword(given.trim()), { asked } = draft.value;
    if (!url) return input.current!.focus();
    const next = url === asked
      ? draft.value
      : { ...UNCHOSEN, ...query.url === asked && keptFor(url, draft.value), asked: url };
    draft.set({ ...next, typed: { ...next.typed, ...basic_auth && { basic_auth } } });
    if (url === asked) onAgain?.();
    route(withQuery("/add", { url }), path === "/add");
  };
  return (
    <form class="url-box" onSubmit={(event) => (event.preventDefault(), look(typed))}>
      <Link />
      <input
        ref={input}
        type="text"
        inputMode="url"
        autocapitalize="off"
        spellcheck={false}
        aria-label="Address of a page to watch"
        placeholder="Paste the address of a page"
        value={typed}
        onInput={({ currentTarget: { value }, inputType }) => {
          setTyped(value);
          if (inputType === "insertFromPaste" && /^\s*https?:\/\/\S+\s*$/.test(value)) look(value);
        }}
      />
      <Button look="primary">Look at it</Button>
    </form>
  );
}

/** Correcting the address keeps the details. A secret stays behind if the new one is of another site. */
function keptFor(url: string, { asked, way, typed, channel }: NewWatch): Partial<NewWatch> {
  const [from, to] = [asked, url].map((one) =>
    URL.parse(/^\w+:\/\//.test(one) ? one : `https://${one}`)?.href
  );
  const isSameSite = from !== undefined && to !== undefined && isOwnOrigin(from, to);
  const left = isSameSite ? [] : SECRET_OPTIONS.filter((option) => typed[option]);
  if (left.length > 0) {
    const fields = spellOptions(left);
    tell({
      text: `That is another site, so what you typed under ${fields} was not sent to it. Type it again.`,
      failed: true,
    });
  }
  return {
    way,
    channel,
    typed: Object.fromEntries(Object.entries(typed).filter(([key]) => !left.includes(key as Option))),
  };
}

/** The address goes into the browser's history, where a password must not. */
function withoutPassword(typed: string): { url: string; basic_auth?: string } {
  const { url, credentials } = /^https?:/.test(typed) && URL.parse(typed)?.username
    ? parsePageUrl(typed)
    : { url: typed, credentials: undefined };
  return { url, basic_auth: credentials };
}
