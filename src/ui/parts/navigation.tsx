/** The way to every screen: a column on a desktop, and on a phone a bar of four with the rest under More. */
import {
  Activity,
  Bell,
  CircleUser,
  Eye,
  FileText,
  Inbox,
  type LucideIcon,
  Menu,
  Plus,
  Search,
  Settings,
  UserCheck,
  Users,
} from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { may, mayChange, pulse, you } from "../state/live.ts";
import { Dialog } from "./dialog.tsx";

/** How many things there are new, and how many are in trouble. */
interface Counts {
  news?: number;
  trouble?: number;
}

interface Destination extends Counts {
  href: string;
  /** The start of other addresses that belong to it. */
  also?: string;
  icon: LucideIcon;
  label: string;
  /** On a phone it is under More. */
  isTucked?: boolean;
}

export function Navigation(): JSX.Element {
  const { path } = useLocation(), [isOpen, setOpen] = useState(false), close = () => setOpen(false);
  const all = destinations(), tucked = all.filter(({ isTucked }) => isTucked);
  const isHere = ({ href, also }: Destination) => path === href || path.startsWith(`${also ?? href}/`);
  const total = (of: keyof Counts) => tucked.reduce((sum, one) => sum + (one[of] ?? 0), 0);
  const link = (one: Destination) => (
    <a
      key={one.href}
      href={one.href}
      class={`to-${one.label.toLowerCase()}${one.isTucked ? " tucked" : ""}`}
      aria-current={isHere(one) && "page"}
      onClick={close}
    >
      <one.icon />
      <span>{one.label}</span>
      <Count news={one.news} trouble={one.trouble} />
    </a>
  );
  return (
    <>
      <nav class="places" aria-label="Main">
        <p class="brand">
          <Activity /> monitor
        </p>
        {all.map(link)}
        <button
          type="button"
          aria-haspopup="dialog"
          aria-current={tucked.some(isHere) && "page"}
          onClick={() => setOpen(true)}
        >
          <Menu />
          <span>More</span>
          <Count news={total("news")} trouble={total("trouble")} />
        </button>
        <SignedIn />
      </nav>
      {isOpen && (
        <Dialog title="More" onClose={close}>
          <nav class="more-places" aria-label="More">{tucked.map(link)}</nav>
          <SignedIn />
        </Dialog>
      )}
    </>
  );
}

function destinations(): Destination[] {
  const { unreviewed_count, trouble_count, failing_channel_count, assigned_count } = pulse.value ?? {};
  const all: (Destination | false)[] = [
    mayChange.value && { href: "/add", icon: Plus, label: "Add" },
    { href: "/", also: "/changes", icon: Inbox, label: "Inbox", news: may("review") ? unreviewed_count : 0 },
    !!you.value && may("review") &&
    { href: "/assigned", icon: UserCheck, label: "Assigned", news: assigned_count, isTucked: true },
    { href: "/watches", icon: Eye, label: "Watches", trouble: trouble_count },
    { href: "/search", icon: Search, label: "Search" },
    { href: "/alerts", icon: Bell, label: "Alerts", trouble: failing_channel_count, isTucked: true },
    { href: "/records", icon: FileText, label: "Records", isTucked: true },
    may("manage_people") && { href: "/people", icon: Users, label: "People", isTucked: true },
    { href: "/settings", icon: Settings, label: "Settings", isTucked: true },
  ];
  return all.filter((one) => one !== false);
}

function Count({ news, trouble }: Counts): ComponentChildren {
  const count = trouble || news;
  return !!count && (
    <b class={trouble ? "count bad" : "count"}>
      {count > 999 ? "999+" : count}
      <span class="unseen">{trouble ? " in trouble" : " new"}</span>
    </b>
  );
}

function SignedIn(): ComponentChildren {
  return you.value && (
    <p class="meta signed-in">
      <CircleUser />
      <span>
        Signed in as <bdi>{you.value}</bdi>
      </span>
    </p>
  );
}
