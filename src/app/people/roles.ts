/** What each role is granted. Nobody who comes through the server may refer to one of its secrets. */
import type { Role } from "../../core/recorded/person.ts";
import type { Capability } from "../caller.ts";

const VIEWER = ["read", "own_account"] as const;
const MEMBER = [...VIEWER, "review", "edit_watches", "configure", "own_setup", "own_channels"] as const;

export const GRANTS: Record<Role, readonly Capability[]> = {
  viewer: VIEWER,
  member: MEMBER,
  admin: [...MEMBER, "manage_channels", "manage_store", "manage_people"],
};
