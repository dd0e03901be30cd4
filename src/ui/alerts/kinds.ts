/** Each kind of channel as a small form, and the address that its answers come to. */
import {
  Activity,
  Hash,
  type LucideIcon,
  Mail,
  MessageCircle,
  Send,
  Share2,
  Smartphone,
  Users,
  Webhook,
} from "lucide-preact";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { percentDecode } from "../../core/address/url.ts";
import { ApiError } from "../state/api.ts";

/** One thing to ask. */
export interface Question {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  secret?: true;
  optional?: true;
  /** It says which server is dialled. */
  isServer?: true;
  /** What an answer must look like, and what to say otherwise. */
  shape?: [RegExp, string];
}

/** A form's values, by the names of its questions. */
export type Answers = Record<string, string>;

export interface ChannelKind {
  label: string;
  about: string;
  icon: LucideIcon;
  questions: Question[];
  /** `saved` is what `answers` gave, if the channel is being edited. */
  address(answers: Answers, saved: Answers): string;
  /** The reverse, for an address whose secrets are hidden. It also has what the form does not ask about. */
  answers(address: string): Answers;
}

const LINK: Question["shape"] = [/^https?:\/\/\S+$/i, "Paste the whole link, from https:// on."];
const MAILBOX = /^[^\s@,<>]+@[^\s@,<>]+$/;
const STARTTLS_PORTS = ["25", "587"];
const escaped = encodeURIComponent;

/** A kind that needs only the link which its service gives out. */
function byLink(label: string, about: string, icon: LucideIcon, prefix: string, hint: string): ChannelKind {
  return {
    label,
    about,
    icon,
    questions: [{ name: "url", label: "Link", hint, shape: LINK }],
    address: ({ url }) => prefix + url,
    answers: (address) => ({ url: address.slice(prefix.length) }),
  };
}

export const KINDS: Record<string, ChannelKind> = {
  smtp: {
    label: "Email",
    about: "Through your mail provider",
    icon: Mail,
    questions: [
      {
        name: "to",
        label: "Send to",
        placeholder: "you@example.com",
        hint: "Separate several with commas.",
        shape: [/^[^\s@,<>]+@[^\s@,<>]+(\s*,\s*[^\s@,<>]+@[^\s@,<>]+)*$/, "Write it like you@example.com."],
      },
      {
        name: "host",
        label: "Mail server",
        isServer: true,
        placeholder: "smtp.example.com",
        hint: "Your provider calls it the outgoing or SMTP server.",
        shape: [/^[\p{L}\d.-]+$/u, "Write only its name, like smtp.example.com."],
      },
      {
        name: "port",
        label: "Port",
        placeholder: "587",
        optional: true,
        shape: [/^[1-9]\d{0,4}$/, "A port is a number, like 587 or 465."],
      },
      { name: "user", label: "User name", optional: true },
      {
        name: "password",
        label: "Password",
        hint: "Many providers want an app password here.",
        secret: true,
        optional: true,
      },
      {
        name: "from",
        label: "Send from",
        hint: "An address that you may send as.",
        optional: true,
        shape: [MAILBOX, "Write it like you@example.com."],
      },
    ],
    address({ to, host, port, user = "", password = "", from }, saved) {
      if (!user !== !password) {
        throw new ApiError(
          "usage",
          "Give both a user name and a password, or neither.",
          user ? "password" : "user",
        );
      }
      const login = user && `${escaped(user)}:${escaped(password)}@`;
      const isTls = port === "465" || (saved.scheme === "smtps:" && !STARTTLS_PORTS.includes(port!));
      // Doing without encryption was chosen for one server, and for no login.
      const keepsChoice = !isTls && (saved.starttls !== "off" || (host === saved.host && !login));
      const query = Object.entries({ to, from, starttls: keepsChoice && saved.starttls })
        .flatMap(([name, value]) => value ? [`${name}=${escaped(value)}`] : []);
      return `smtp${isTls ? "s" : ""}://${login}${host}${port && `:${port}`}?${query.join("&")}`;
    },
    answers(address) {
      const url = new URL(address), query = new URLSearchParams(url.search.replaceAll("+", "%2B"));
      return {
        to: query.getAll("to").join(", "),
        host: percentDecode(url.hostname),
        port: url.port,
        user: percentDecode(url.username),
        password: url.password,
        from: query.getAll("from").at(-1) ?? "",
        scheme: url.protocol,
        starttls: query.getAll("starttls").at(-1) ?? "",
      };
    },
  },
  ntfy: {
    label: "ntfy",
    about: "A push message on your phone",
    icon: Smartphone,
    questions: [
      {
        name: "topic",
        label: "Topic",
        hint:
          "Subscribe to the same one in the ntfy app. Whoever knows it can read along, so make it hard to guess.",
        shape: [/^[\w-]{1,64}$/, "A topic has only letters, digits and dashes."],
      },
      {
        name: "server",
        label: "Server",
        isServer: true,
        placeholder: "https://ntfy.sh",
        optional: true,
        shape: LINK,
      },
      { name: "token", label: "Access token", secret: true, optional: true },
    ],
    address({ topic, server, token }, saved) {
      const login = token === HIDDEN_SECRET ? `${token}@` : token && `:${escaped(token)}@`;
      const root = (server || "https://ntfy.sh").replace(/\/+$/, "").replace("://", () => `://${login}`);
      // The query can hold a token, and has no field in which to type it again.
      return `ntfy+${root}/${topic}${
        server === saved.server || topic === HIDDEN_SECRET ? saved.query ?? "" : ""
      }`;
    },
    answers(address) {
      const { origin, username, search } = new URL(address.slice("ntfy+".length));
      return { topic: HIDDEN_SECRET, server: origin, token: username, query: search };
    },
  },
  slack: byLink(
    "Slack",
    "A message in a channel",
    Hash,
    "slack+",
    "In Slack, add an incoming webhook to a channel, and copy its URL.",
  ),
  teams: byLink(
    "Teams",
    "A card in a channel",
    Users,
    "teams+",
    "In Teams, make a workflow that posts when a webhook request is received, and copy its URL.",
  ),
  discord: byLink(
    "Discord",
    "A message in a channel",
    MessageCircle,
    "discord+",
    "In the channel's settings, under Integrations, make a webhook and copy its URL.",
  ),
  telegram: {
    label: "Telegram",
    about: "A message from your bot",
    icon: Send,
    questions: [
      {
        name: "token",
        label: "Bot token",
        hint: "@BotFather gives you one for a new bot.",
        secret: true,
        shape: [/^\d+:[\w-]+$/, "A token is a number, a colon and some letters."],
      },
      {
        name: "chat",
        label: "Chat",
        hint: "Its number, or a public channel's @name. Write to the bot first, or add it to the group.",
        shape: [/^(-?\d+|@\w+)$/, "Give a number, or a name that starts with @."],
      },
    ],
    address({ token, chat }, saved) {
      const query = new URLSearchParams(saved.query);
      if (chat !== saved.chat) query.delete("message_thread_id");
      return `telegram://${token}/${chat}${query.size > 0 ? `?${percentDecode(String(query))}` : ""}`;
    },
    answers(address) {
      const { pathname, search } = new URL(address);
      return { token: HIDDEN_SECRET, chat: pathname.split("/")[1]!, query: search };
    },
  },
  apprise: byLink(
    "Apprise",
    "On to many other services",
    Share2,
    "apprise+",
    "Your Apprise API server's link, ending in /notify/KEY.",
  ),
  webhook: byLink("Webhook", "JSON for a program of yours", Webhook, "", "It gets one POST for each alert."),
  heartbeat: byLink(
    "Heartbeat",
    "So that you hear if this server stops",
    Activity,
    "",
    "A link from an uptime service. It is called every five minutes while all is well, and gets no alerts.",
  ),
};

const BY_HOST = {
  slack: /(^|\.)slack\.com$/,
  discord: /(^|\.)discord(app)?\.com$/,
  teams: /\.(logic\.azure|powerplatform)\.com$/,
  ntfy: /(^|\.)ntfy\./,
};

/** The channel for a link that was pasted with no word of its kind. */
export function channelFor(link: string): { name: string; url: string } {
  const { hostname } = LINK![0].test(link) && URL.parse(link) || {};
  if (!hostname) {
    throw new ApiError(
      "usage",
      MAILBOX.test(link) ? "Email needs a mail server too. Set it up under Alerts." : LINK![1],
    );
  }
  const [kind] = Object.entries(BY_HOST).find(([, hosts]) => hosts.test(hostname)) ?? [];
  return { name: KINDS[kind ?? "webhook"]!.label, url: kind ? `${kind}+${link}` : link };
}

/** Where the server's fault with an address shows. */
export function questionAt({ questions }: ChannelKind, code: string): Question {
  return code === "not_allowed" && questions.find(({ isServer }) => isServer) || questions[0]!;
}

/** The address for a form's answers. Throws at the first that is missing or cannot be right. */
export function addressOf(kind: ChannelKind, typed: Answers, saved: Answers = {}): string {
  const answers = kind.questions.map(({ name, optional, shape }) => {
    const answer = name === "password" ? typed[name] ?? "" : typed[name]?.trim() ?? "";
    if (!answer && !optional) throw new ApiError("usage", "Fill this in.", name);
    const isAsSaved = answer === saved[name];
    if (answer && !isAsSaved && shape && !shape[0].test(answer)) throw new ApiError("usage", shape[1], name);
    return [name, answer.toWellFormed()];
  });
  return kind.address(Object.fromEntries(answers), saved);
}
