import { useEffect, useRef } from "preact/hooks";
import { me } from "./me.ts";

/** Single keys for a screen's actions. They rest while somebody types, or a dialog is open. */
export function useKeys(handlers: Record<string, (() => unknown) | false | undefined>): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const handler = latest.current[event.key];
      const isTyping = (event.target as Element).matches(
        "textarea, select, input:not([type=checkbox], [type=radio])",
      );
      const isTaken = isTyping || event.ctrlKey || event.metaKey || event.altKey ||
        document.querySelector("dialog[open]");
      if (!handler || isTaken || !me.value.shortcuts) return;
      event.preventDefault();
      // Only the keys that move go on while they are held.
      if (!event.repeat || "jk".includes(event.key)) handler();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
