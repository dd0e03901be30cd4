/** Keeping a section's members in step with their parent, through which alone they are managed. */
import { linkAddress } from "../../core/address/item_address.ts";
import { isOwnOrigin } from "../../core/address/origin.ts";
import { usageError } from "../../core/errors.ts";
import type { Draft, EventData } from "../../core/events.ts";
import { keepsJar } from "../../core/login.ts";
import type { Mute } from "../../core/options/mute.ts";
import { type Found, memberSpec } from "../../core/recorded/section.ts";
import type { Watch, WatchSpec } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Reader, Writer } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";

/** The watch that holds a watch's options: its parent, if it has one. */
export function managerOf({ watches }: Reader, state: WatchState): WatchState {
  return state.member ? watches.byId(state.member.parent)! : state;
}

/** Refuses to treat a member as a watch of its own. */
export function refuseMember(tx: Reader, state: WatchState): void {
  if (!state.member) return;
  throw usageError(
    `"${state.spec.name}" is a link that "${
      managerOf(tx, state).spec.name
    }" follows. Change that watch instead.`,
  );
}

/** Those of some mutes that a watch would hold itself: for a member, all but its parent's. */
export function ownMutes(tx: Reader, state: WatchState, mutes: readonly Mute[] = []): Mute[] {
  const inherited = new Set(
    state.member && managerOf(tx, state).spec.mutes?.map((one) => canonicalJson(one)),
  );
  return mutes.filter((one) => !inherited.has(canonicalJson(one)));
}

/** Gives a member other mutes, which are all that it has of its own. Says whether that changed anything. */
export function editMember(tx: Writer, state: WatchState, current: Watch, next: Watch): boolean {
  if (canonicalJson({ ...current, mutes: next.mutes }) !== canonicalJson(next)) refuseMember(tx, state);
  const mutes = ownMutes(tx, state, next.mutes);
  if (canonicalJson(mutes) === canonicalJson(state.own_mutes ?? [])) return false;
  tx.append({ type: "member_muted", watch: state.id, data: { mutes } });
  updateMember(tx, managerOf(tx, state).spec, state);
  return true;
}

/** A member's options, under a name that no other watch has. */
function specFor({ watches }: Reader, parent: WatchSpec, url: string, id: number): WatchSpec {
  const { upgraded } = watches.byName(parent.name)?.baseline?.signs ?? {};
  const spec = memberSpec(parent, url, watches.byId(id)?.own_mutes, upgraded);
  return (watches.byName(spec.name)?.id ?? id) === id ? spec : { ...spec, name: `${spec.name} (${id})` };
}

/** Makes links members. One that was a member before is that watch again, and so tells what changed meanwhile. */
export function addMembers(tx: Writer, root: WatchState, links: Found[]): void {
  if (links.length === 0) return;
  const former = new Map(tx.sections.formerOf(root.id).map(({ id, url }) => [linkAddress(url), id]));
  const fresh: Found[] = [];
  for (const link of links) {
    const id = former.get(linkAddress(link.url));
    if (id === undefined) fresh.push(link);
    else {
      tx.append({ type: "watch_restored", watch: id, data: {} });
      updateMember(tx, root.spec, tx.watches.byId(id)!);
      moveMember(tx, root, id, link);
    }
  }
  const firstId = tx.watches.nextId();
  tx.append(...fresh.map((link, i): Draft => ({
    type: "watch_added",
    watch: firstId + i,
    data: { ...definitionOf(tx, root, firstId + i, link), by_check: false },
  })));
}

/** Has a member read another link, and compare that with what it read last. */
export function moveMember(tx: Writer, root: WatchState, id: number, link: Found): void {
  if (!isOwnOrigin(tx.watches.byId(id)!.spec.url, link.url)) tx.secrets.dropJar(id);
  tx.append({ type: "watch_replaced", watch: id, data: definitionOf(tx, root, id, link) });
}

function definitionOf(
  tx: Reader,
  root: WatchState,
  id: number,
  { url, via, title, waited }: Found,
): EventData["watch_replaced"] {
  return { spec: specFor(tx, root.spec, url, id), member: { parent: root.id, via, title, waited } };
}

/** Passes a parent's edit on. One that follows nothing any more loses its members. */
export function updateMembers(tx: Writer, { id, spec: parent }: WatchState): void {
  for (const member of tx.sections.membersOf(id)) {
    if (parent.follow) updateMember(tx, parent, member);
    else dropMember(tx, member.id);
  }
}

function updateMember(tx: Writer, parent: WatchSpec, member: WatchState): void {
  const spec = specFor(tx, parent, member.spec.url, member.id);
  if (canonicalJson(spec) === canonicalJson(member.spec)) return;
  tx.append({ type: "watch_edited", watch: member.id, data: { spec, by_check: false } });
  if (!keepsJar(member.spec, spec)) tx.secrets.dropJar(member.id);
}

/** Removes a member. Its history and its notifications stay. */
export function dropMember(tx: Writer, id: number): void {
  tx.append({ type: "watch_removed", watch: id, data: {} });
  tx.secrets.dropJar(id);
  tx.responses.drop(id);
}

/** Brings back the members that went with their parent, just after it. */
export function restoreMembers(tx: Writer, parent: number): void {
  const removedAt = (id: number) => tx.log.recentOfWatch(id, ["watch_removed"], 1)[0]?.seq ?? 0;
  const together = tx.sections.idsOf(parent).filter((id) => removedAt(id) > removedAt(parent));
  for (const watch of together) tx.append({ type: "watch_restored", watch, data: {} });
}
