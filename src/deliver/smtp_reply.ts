/** What a mail server's refusal means. Only the numbers of a reply are quoted: its words tend to repeat an address. */
import type { Cure } from "../core/cure.ts";
import type { Receipt } from "./receipt.ts";

/** What nodemailer adds to an error. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
  /** If every recipient was refused: each refusal. */
  rejectedErrors?: SmtpError[];
}

const STAGES: Record<string, string> = {
  "STARTTLS": "STARTTLS, and the mail does not go without it",
  "AUTH": "the login",
  "MAIL": "the sender",
  "RCPT": "a recipient",
  "DATA": "the mail",
};

/** A fault that shows in a reply's enhanced status (RFC 3463) or in its words. */
interface Fault {
  status?: RegExp;
  words: RegExp;
}

const TOO_LARGE: Fault = {
  status: /^5\.(3\.4|2\.3)$/,
  words: /\b(message|mail)( file| size| length| is)* (too (large|big|long)|exceed)|maximum message size/i,
};

/** Faults that the next mail would meet too. Servers report them late: at a recipient, or after the mail. */
const CHANNEL_FAULTS: (Fault & { refused: string; cure?: Cure })[] = [
  { words: /\b(helo|ehlo)\b|client host rejected/i, refused: "this machine" },
  {
    status: /^5\.(1\.[78]|2\.252|7\.(2[3-7]|60))$/,
    words: /\b(not |un)verified|verified sender|send ?as|sender address|from address/i,
    refused: "the sender",
    cure: "correct_sender",
  },
  { status: /^5\.(2\.2|4\.5)$/, words: /\bquota|\b(daily|hourly|rate|sending) limit/i, refused: "more mail" },
];
/** Refusals of the login, the most telling first. Some come only at the sender or at a recipient. */
const LOGIN_FAULTS: (Fault & { cure: Cure })[] = [
  // Microsoft 365 and Outlook.com, where passwords are switched off. For Gmail, 5.7.30 is a fault of DKIM.
  { words: /basic authentication is|SmtpClientAuthentication|security defaults/i, cure: "use_mail_relay" },
  { status: /^5\.7\.14$/, words: /web browser/i, cure: "unlock_mail_account" },
  { status: /^5\.7\.9$/, words: /\bapp(lication)?(-specific)? password/i, cure: "use_app_password" },
];
const LOGIN_WANTED: Fault = {
  status: /^5\.7\.57$/,
  words: /authentication (is )?required|not authenticated/i,
};
/** Addresses and routes. */
const NOT_THE_MESSAGE = /^5\.[14]\./;

/** The receipt for a refusal: final only if this very mail is known to be the cause.  */
export function receiptOf(
  { code, command = "", response = "", responseCode = 0 }: SmtpError,
  remark = "",
): Receipt {
  const status = /^\d{3}[ -]#?([245]\.\d{1,3}\.\d{1,3})\b/.exec(response)?.[1] ?? "";
  const words = response.split(/\s+/).filter((word) => !word.includes("@")).join(" ");
  const shows = (fault: Fault) => fault.status?.test(status) || fault.words.test(words);
  const refusal = (what: string) =>
    `The mail server refused ${what} (${`${responseCode} ${status}`.trim()}). ${remark}`.trim();

  const stage = command.split(" ")[0]!;
  const loginCure = responseCode >= 500 ? loginCureOf(stage, status, shows) : undefined;
  if (loginCure) {
    const what = loginCure === "give_mail_login" ? "mail without a login" : "the login";
    return { error: { code: "smtp_status", message: refusal(what), cure: loginCure } };
  }
  const fault = ["MAIL", "RCPT", "DATA"].includes(stage) ? CHANNEL_FAULTS.find(shows) : undefined;
  if (fault) {
    const cure = responseCode >= 500 ? fault.cure : undefined;
    return { error: { code: "smtp_status", message: refusal(fault.refused), cure } };
  }
  const mayBeTheMail = code === "EMESSAGE" && responseCode >= 500 && !NOT_THE_MESSAGE.test(status);
  if (mayBeTheMail && shows(TOO_LARGE)) {
    return { error: { code: "rejected", message: refusal("the mail for its size") }, final: true };
  }
  const error = { code: "smtp_status", message: refusal(STAGES[stage] ?? "the connection") } as const;
  return mayBeTheMail ? { error, refused: true } : { error };
}

function loginCureOf(stage: string, status: string, shows: (fault: Fault) => boolean): Cure | undefined {
  if (stage !== "AUTH" && stage !== "MAIL" && stage !== "RCPT") return undefined;
  const named = LOGIN_FAULTS.find(shows)?.cure;
  if (stage === "AUTH") return named ?? (status === "5.7.30" ? "use_mail_relay" : "correct_mail_login");
  if (named === "use_mail_relay") return named;
  return shows(LOGIN_WANTED) ? "give_mail_login" : undefined;
}
