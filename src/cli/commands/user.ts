import type { Context } from "../../app/context.ts";
import { makeToken, revokeToken } from "../../app/people/own_account.ts";
import {
  type Account,
  addPerson,
  editPerson,
  type GivenUp,
  listAccounts,
  recoverAdmin,
  removePerson,
  type SavedAccount,
  USUAL_URL,
} from "../../app/people/people.ts";
import { appUrlOf } from "../../app/serving/address.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import { type Role, ROLES } from "../../core/recorded/person.ts";
import { count } from "../../util/text.ts";
import { parseChoice } from "../args.ts";
import type { Command, Outcome } from "../command.ts";
import { standardInput } from "../input.ts";
import { lines, style, table, when } from "../output.ts";

/** What was typed beside the action's name. */
interface Typed {
  name: string;
  label: string;
  role?: Role;
  password?: string;
}

interface Action {
  operands: number;
  flags: string[];
  run(context: Context, typed: Typed): Outcome | Promise<Outcome>;
}

const USAGE =
  "add NAME | list | edit NAME | invite NAME | remove NAME | recover NAME | token NAME LABEL | revoke NAME LABEL";

const ACTIONS = new Map<string, Action>(Object.entries(
  {
    add: {
      operands: 1,
      flags: ["role", "password-stdin"],
      run: async (context, typed) =>
        saved(
          context,
          await addPerson(context, typed.name, typed.role ?? "member", { password: typed.password }),
        ),
    },
    list: { operands: 0, flags: [], run: list },
    edit: {
      operands: 1,
      flags: ["role", "password-stdin"],
      async run(context, { name, role, password }) {
        if (!role && password === undefined) throw usageError("Give --role or --password-stdin.");
        const entry = password === undefined ? undefined : { password };
        return saved(context, await editPerson(context, name, { role, entry }));
      },
    },
    invite: {
      operands: 1,
      flags: [],
      run: async (context, typed) => saved(context, await editPerson(context, typed.name, { entry: {} })),
    },
    recover: {
      operands: 1,
      flags: ["password-stdin"],
      run: async (context, typed) =>
        saved(context, await recoverAdmin(context, typed.name, { password: typed.password })),
    },
    remove: {
      operands: 1,
      flags: [],
      async run(context, { name }) {
        const result = await removePerson(context, name), { removed, channels, dropped } = result;
        const text = lines(
          `Removed ${removed}.`,
          channels.length > 0 && `Their channels went too: ${channels.join(", ")}.`,
          dropped > 0 && `Those were still owed ${count(dropped, "notification")}.`,
          ...presentGivenUp(result),
        );
        return { json: result, text: () => text };
      },
    },
    token: {
      operands: 2,
      flags: [],
      async run(context, { name, label }) {
        const made = await makeToken(context, name, label);
        return { json: made, text: () => made.token };
      },
    },
    revoke: {
      operands: 2,
      flags: [],
      async run(context, { name, label }) {
        const result = await revokeToken(context, name, label);
        if (!result.revoked) throw new MonitorError("not_found", `${name} has no token of that name.`);
        return { json: result, text: () => `Revoked ${label}.` };
      },
    },
  } satisfies Record<string, Action>,
));

export const command: Command = {
  usage: USAGE,
  details:
    `Accounts are for the web app and its API. A viewer reads. A member also changes watches, reviews, and has
channels of their own. An admin also manages people, shared channels and backups.
add, invite and recover print a link with which that person chooses a password. It works once, for a week.
recover makes NAME an admin, whether or not they had an account. token prints a token that acts as NAME.`,
  examples: [
    "monitor user add ana --role admin",
    "monitor user add ben --role viewer --password-stdin < password.txt",
    "monitor user recover ana",
  ],
  flags: {
    role: { value: ROLES.join("|"), help: "What they may do (default member)" },
    "password-stdin": { help: "Read their password from standard input, and print no link" },
  },
  operands: [0, 3],
  needs: [],
  async run(context, args) {
    const [word = "list", ...operands] = args.operands,
      action = ACTIONS.get(parseChoice(word, "The word after user", [...ACTIONS.keys()]))!;
    // What was typed is not repeated, since it may be a password.
    if (action.operands !== operands.length) throw usageError(`Usage: monitor user ${USAGE}`);
    const given = { role: args.text("role"), "password-stdin": args.on("password-stdin") };
    const [stray] = Object.entries(given).find(([flag, value]) => value && !action.flags.includes(flag)) ??
      [];
    if (stray) throw usageError(`--${stray} does not go with user ${word}.`);
    const role = args.choice("role", ROLES), [name = "", label = ""] = operands;
    const password = given["password-stdin"] ? await readPassword() : undefined;
    return await action.run(context, { name, label, role, password });
  },
};

/** The first line of standard input. */
async function readPassword(): Promise<string> {
  let text = "";
  for await (const piece of standardInput().pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (text.includes("\n") || text.length > 10_000) break;
  }
  return text.split(/\r?\n/)[0]!;
}

function saved(context: Context, result: SavedAccount): Outcome {
  const { person: { name, role, channels }, invitation } = result;
  return {
    json: result,
    text: () =>
      lines(
        `${name} is ${role === "admin" ? "an" : "a"} ${role}.`,
        ...presentGivenUp(result),
        role === "viewer" && channels.length > 0 &&
          `Their channels go on, until they or an admin remove them: ${channels.join(", ")}.`,
        invitation &&
          `They choose their password at this link, which works once and expires ${
            when(invitation.expires_at)
          }:`,
        invitation && style.bold(invitation.link),
      ),
    warnings: invitation && !appUrlOf(context)
      ? [`No server has given its address. If the app is not at ${USUAL_URL}, change the start of the link.`]
      : [],
  };
}

function presentGivenUp({ unassigned = [], uninvited = [] }: Partial<GivenUp>): (string | false)[] {
  return [
    unassigned.length > 0 && `Now assigned to nobody: ${unassigned.join(", ")}.`,
    uninvited.length > 0 &&
    `The invitations that they made have ended. Invite again: ${uninvited.join(", ")}.`,
  ];
}

function list(context: Context): Outcome {
  const accounts = listAccounts(context);
  const rows = accounts.map((one) => [
    one.name,
    one.role,
    wayIn(one),
    one.channels.join(", ") || "-",
    one.tokens.join(", ") || "-",
  ]);
  return {
    json: { accounts },
    text: () =>
      rows.length > 0
        ? table([["NAME", "ROLE", "SIGN-IN", "CHANNELS", "TOKENS"].map(style.dim), ...rows])
        : "Nobody has an account. monitor user add NAME --role admin makes one.",
  };
}

function wayIn({ has_password, invited_until }: Account): string {
  const ways = [has_password && "password", invited_until && `invited, expires ${when(invited_until)}`];
  return ways.filter(Boolean).join("; ") || "no password";
}
