/** Buttons, filters and paging. */
import { ChevronLeft, ChevronRight, LoaderCircle, type LucideIcon, Search } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useFilters } from "../state/address.ts";
import { useKeys } from "../state/keys.ts";
import { useSettled } from "../state/loading.ts";

interface Pressable {
  icon?: LucideIcon;
  /** `primary`, `quiet`, `danger`; `compact` shows only its icon on a phone, and `icon` everywhere. */
  look?: string;
  busy?: boolean;
  /** With none, it submits its form. */
  onClick?(): unknown;
  /** Says more than its words, for those who do not see what it stands beside. */
  label?: string;
  /** It takes the focus when it appears, so that Enter presses it. */
  takesFocus?: boolean;
  children: string;
}

/** It keeps the focus while it is busy, which a disabled button would lose. */
export function Button(
  { icon, look = "", busy, onClick, label, takesFocus, children }: Pressable,
): JSX.Element {
  const Icon = busy ? LoaderCircle : icon;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => void (takesFocus && button.current!.focus({ preventScroll: true })), []);
  return (
    <button
      ref={button}
      type={onClick ? "button" : "submit"}
      class={look}
      aria-label={label && `${children}: ${label}`}
      title={/icon|compact/.test(look) ? children : undefined}
      aria-disabled={busy}
      onClick={() => onClick?.()}
    >
      {Icon && <Icon class={busy ? "spin" : ""} />}
      <span>{children}</span>
    </button>
  );
}

/** Choices of which one is pressed. */
export function Switcher<T>(
  { label, choices, value, onChoose }: {
    label: string;
    choices: [T, string][];
    value: T;
    onChoose(value: T): void;
  },
): JSX.Element {
  return (
    <div class="switcher" role="group" aria-label={label}>
      {choices.map(([one, words]) => (
        <button
          key={words}
          type="button"
          aria-pressed={one === value}
          onClick={() => onChoose(one)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

interface Choices {
  /** The first is the one with no name in the address. */
  views: [view: string, label: string, count?: number][];
  tags?: { tag: string; count: number }[];
  searchLabel: string;
  /** Other chips, which share the tags' row on a phone. */
  children?: ComponentChildren;
}

/** Counted views, tags and a search. */
export function FilterBar({ views, tags = [], searchLabel, children }: Choices): JSX.Element {
  const { query, href } = useFilters();
  const shown = query.tag && !tags.some(({ tag }) => tag === query.tag)
    ? [{ tag: query.tag, count: 0 }, ...tags]
    : tags;
  return (
    <div class="filters">
      <nav class="switcher" aria-label="Views">
        {views.map(([view, label, count], i) => (
          <a
            key={view}
            href={href({ view: i === 0 ? undefined : view })}
            aria-current={view === (query.view ?? views[0]![0])}
          >
            {label} {count !== undefined && <small>{count.toLocaleString()}</small>}
          </a>
        ))}
      </nav>
      <SearchBox label={searchLabel} />
      <div class="chip-row">
        {children}
        {shown.length > 0 && (
          <nav class="chips" aria-label="Tags">
            {shown.map(({ tag, count }) => (
              <a
                key={tag}
                href={href({ tag: tag === query.tag ? undefined : tag })}
                aria-current={tag === query.tag}
              >
                <bdi>{tag}</bdi> <small>{count.toLocaleString()}</small>
              </a>
            ))}
          </nav>
        )}
      </div>
    </div>
  );
}

/** Its words live in the address, as `q`. */
export function SearchBox({ label, autoFocus }: { label: string; autoFocus?: boolean }): JSX.Element {
  const { query: { q = "" }, set } = useFilters(), input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(q), settled = useSettled(typed.trim(), 200);
  useEffect(() => void (settled !== q && set({ q: settled })), [settled]);
  useEffect(() => void (settled !== q && setTyped(q)), [q]);
  useEffect(() => void (autoFocus && input.current!.focus()), []);
  useKeys({ "/": () => input.current?.focus() });
  return (
    <div class="search" role="search">
      <Search />
      <input
        ref={input}
        type="search"
        maxLength={200}
        aria-label={label}
        placeholder={label}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </div>
  );
}

/** Links to the pages before and after. A page that has emptied gives way to the last that has not. */
export function Pager(
  { total, size, what }: { total: number; size: number; what: string },
): ComponentChildren {
  const { page, href, set } = useFilters(), last = Math.max(1, Math.ceil(total / size));
  useEffect(() => void (page > last && set({ page: last > 1 ? last : undefined })), [page, last]);
  const figures = [(page - 1) * size + 1, Math.min(page * size, total), total].map((n) => n.toLocaleString());
  const toTop = () => scrollTo(0, 0);
  return last > 1 && (
    <nav class="pager" aria-label="Pages">
      <span>{figures[0]}–{figures[1]} of {figures[2]} {what}</span>
      {page > 1 && (
        <a class="button" href={href({ page: page - 1 })} onClick={toTop}>
          <ChevronLeft /> Previous
        </a>
      )}
      {page < last && (
        <a class="button" href={href({ page: page + 1 })} onClick={toTop}>
          Next <ChevronRight />
        </a>
      )}
    </nav>
  );
}
