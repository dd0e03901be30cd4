import type { Role } from "../../core/recorded/person.ts";

export const ROLE_WORDS: Record<Role, { label: string; about: string }> = {
  member: { label: "Member", about: "Changes watches, reviews, and has alerts of their own." },
  viewer: { label: "Viewer", about: "Sees everything, and changes nothing." },
  admin: {
    label: "Admin",
    about: "Changes watches, reviews, and manages people, shared alerts and backups.",
  },
};
