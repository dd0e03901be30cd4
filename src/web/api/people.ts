import * as z from "zod";
import {
  changePassword,
  makeToken,
  ownName,
  revokeToken,
  showOwnAccount,
} from "../../app/people/own_account.ts";
import { addPerson, editPerson, listAccounts, listPeople, removePerson } from "../../app/people/people.ts";
import { ROLES } from "../../core/recorded/person.ts";
import { endpoint } from "../endpoint.ts";
import { about, Refusal } from "../refusal.ts";
import * as s from "./shapes.ts";

const role = z.enum(ROLES), name = s.text.max(200);
const password = s.text.max(2_000);
const ACCOUNT = s.named(
  "Account",
  z.object({
    name: s.text,
    role,
    has_password: s.flag,
    invited_until: s.time.nullable(),
    channels: s.texts,
    tokens: s.texts,
    assigned_count: s.whole,
  }),
);
const GIVEN_UP = z.object({
  unassigned: z.array(s.whole).describe("The items that were waiting for them, and are now nobody's"),
  uninvited: s.texts.describe("Whose invitations they had made, which have ended"),
});
const INVITED = z.object({
  person: ACCOUNT,
  invitation: z.object({ link: s.text, expires_at: s.time }).optional().describe(
    "It is given only this once",
  ),
});

export const PEOPLE = {
  "GET /people": endpoint({
    summary: "Everybody who has an account",
    needs: "read",
    input: {},
    output: z.object({ people: z.array(z.object({ name: s.text, role })) }),
    run: (_, { context }) => ({ people: listPeople(context) }),
  }),
  "GET /accounts": endpoint({
    summary: "Everybody's account, with what would go with it",
    needs: "manage_people",
    input: {},
    output: z.object({ accounts: z.array(ACCOUNT) }),
    run: (_, { context }) => ({ accounts: listAccounts(context) }),
  }),
  "POST /accounts": endpoint({
    summary: "Make an account, and an invitation to it",
    needs: "manage_people",
    input: { name, role },
    output: INVITED,
    creates: true,
    run: ({ name, role }, { context, place }) =>
      about(
        "name",
        () => addPerson(context, name, role, { appUrl: place.linkUrl }),
        "usage",
        "person_exists",
      ),
  }),
  "PATCH /accounts/{name}": endpoint({
    summary: "Give somebody another role",
    needs: "manage_people",
    input: { name, role },
    output: GIVEN_UP.partial().extend({ person: ACCOUNT }),
    run: ({ name, role }, { context }) => editPerson(context, name, { role }),
  }),
  "POST /accounts/{name}/invitation": endpoint({
    summary: "Invite somebody again, so that they can choose a new password. Any earlier invitation ends",
    needs: "manage_people",
    input: { name },
    output: INVITED,
    run: ({ name }, { context, place }) => editPerson(context, name, { entry: { appUrl: place.linkUrl } }),
  }),
  "DELETE /accounts/{name}": endpoint({
    summary: "Remove somebody, with their sessions, tokens and channels",
    needs: "manage_people",
    input: { name },
    output: GIVEN_UP.extend({ removed: s.text, channels: s.texts, dropped: s.whole }),
    run: ({ name }, { context }) => removePerson(context, name),
  }),
  "GET /me": endpoint({
    summary: "The caller's own account",
    needs: "own_account",
    input: {},
    output: z.object({
      name: s.text,
      has_password: s.flag,
      by_proxy: s.flag.describe("A sign-in proxy has named them"),
      tokens: z.array(z.object({ label: s.text, made_at: s.time })),
    }),
    run: (_, { context, byProxy }) => ({ ...showOwnAccount(context), by_proxy: byProxy }),
  }),
  "POST /me/password": endpoint({
    summary: "Change one's own password, which ends all one's sessions",
    needs: "own_account",
    input: { current: password, password },
    output: z.object({}),
    async run({ current, password }, { context, door }) {
      const change = () => about("password", () => changePassword(context, current, password), "usage");
      if (await door.guessAs(ownName(context), change)) return {};
      throw new Refusal({ code: "usage", message: "That is not your present password." }, {
        field: "current",
      });
    },
  }),
  "POST /me/tokens": endpoint({
    summary: "Make a token with which a program acts as the caller. It is given only this once",
    needs: "own_account",
    input: { label: name },
    output: z.object({ label: s.text, token: s.text }),
    creates: true,
    run: ({ label }, { context }) =>
      about("label", () => makeToken(context, ownName(context), label), "usage"),
  }),
  "DELETE /me/tokens/{label}": endpoint({
    summary: "Revoke one of one's own tokens, with the tokens and invitations that were made with it",
    needs: "own_account",
    input: { label: name },
    output: z.object({ revoked: s.flag }),
    run: ({ label }, { context }) => revokeToken(context, ownName(context), label),
  }),
};
