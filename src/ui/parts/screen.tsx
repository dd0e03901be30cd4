import { ArrowLeft, ExternalLink } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { webLink } from "../../change/told_items.ts";
import { shortUrl } from "../../core/titles.ts";
import { may, pulse } from "../state/live.ts";
import { backTo } from "../state/place.ts";

interface Heading {
  title: string;
  back?: [label: string, href: string];
  /** A line under the title. */
  about?: ComponentChildren;
  actions?: ComponentChildren;
}

/** The top of a screen, which also names the tab. */
export function Header({ title, back, about, actions }: Heading): JSX.Element {
  const news = may("review") && pulse.value?.unreviewed_count;
  useEffect(() => void (document.title = `${news ? `(${news}) ` : ""}${title} · monitor`), [title, news]);
  return (
    <header class="top">
      {back && (
        <a class="back" href={backTo(back[1])}>
          <ArrowLeft /> <bdi>{back[0]}</bdi>
        </a>
      )}
      <div class="titles">
        <h1 dir="auto">{title}</h1>
        {about && <p class="about">{about}</p>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </header>
  );
}

/** A card with a heading. */
export function Card(
  { title, aside, children }: { title: string; aside?: ComponentChildren; children: ComponentChildren },
): JSX.Element {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Some lines, in a box that scrolls. `children` come after them. */
export function Sample(
  { label = "The text", lines = [], children }: {
    label?: string;
    lines?: string[];
    children?: ComponentChildren;
  },
): JSX.Element {
  return (
    <div class="sample" tabIndex={0} role="region" aria-label={label}>
      {lines.map((line, i) => <p key={i} dir="auto">{line}</p>)}
      {children}
    </div>
  );
}

/** A link to a watched page. It shows its own address, and tells the page nothing of us. */
export function PageLink({ url }: { url: string }): JSX.Element {
  const href = webLink(url);
  if (!href) return <span>{url}</span>;
  return (
    <a class="outside" href={href} target="_blank" rel="noreferrer">
      <span>{shortUrl(url)}</span>
      <ExternalLink aria-label="opens in a new tab" />
    </a>
  );
}
