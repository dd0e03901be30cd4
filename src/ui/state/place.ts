/** Coming back to a screen as it was left: with its filter, scrolled as far, and on the link that was followed. */
import type { RefObject } from "preact";
import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";

interface Place {
  path: string;
  url: string;
  /** The link that was followed, and which of the links like it it was. */
  link?: { href: string; like: string; index: number; scroll: number };
}

const MAX_TRAIL = 100;

/** The screens that the reader came through. Returning to one forgets those after it. */
const trail: Place[] = [];
let here: Place | undefined;

/** A screen's address, with the filter that it had if the reader came through it. */
export function backTo(path: string): string {
  return trail.findLast((place) => place.path === path)?.url ?? path;
}

/** Keeps the reader's place in `main`, which holds every screen. */
export function usePlaces(main: RefObject<HTMLElement | null>): void {
  const { path, url } = useLocation();
  useEffect(() => {
    const note = ({ target }: MouseEvent) => {
      const link = (target as Element).closest("a");
      if (!link || !here) return;
      if (!main.current!.contains(link)) return void trail.splice(0);
      const href = link.getAttribute("href")!, like = href.replace(/\d+(\?.*)?$/, "");
      here.link = { href, like, index: linksLike(main.current!, like).indexOf(link), scroll: scrollY };
    };
    document.addEventListener("click", note, true);
    return () => document.removeEventListener("click", note, true);
  }, []);
  useEffect(() => {
    const left = here;
    here = { path, url };
    if (!left || left.path === path) return undefined;
    const at = trail.findLastIndex((place) => place.url === url);
    if (at === -1 && trail.push(left) > MAX_TRAIL) trail.shift();
    const link = at === -1 ? undefined : trail.splice(at)[0]!.link;
    return link && onceLoaded(main.current!, () => {
      // A row that has gone gives way to the one that took its place.
      const links = linksLike(main.current!, link.like);
      const same = links.find((one) => one.getAttribute("href") === link.href);
      scrollTo(0, link.scroll);
      (same ?? links[link.index] ?? links.at(-1))?.focus();
    });
  }, [url]);
}

function linksLike(main: HTMLElement, start: string): HTMLAnchorElement[] {
  return [...main.querySelectorAll("a")].filter((link) => link.getAttribute("href")?.startsWith(start));
}

/** Gives the way to stop waiting. */
function onceLoaded(main: HTMLElement, work: () => void): () => void {
  const attempt = () => {
    if (main.querySelector(".waiting")) return;
    observer.disconnect();
    work();
  };
  const observer = new MutationObserver(attempt);
  observer.observe(main, { childList: true, subtree: true });
  attempt();
  return () => observer.disconnect();
}
