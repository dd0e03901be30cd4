/** What people watch pages for. These tests take plain text, and only ever veto. */
import { mentions } from "../../language/matcher.ts";
import { holdsMoney } from "../../language/money.ts";

/** A version, a date, a time of day, or enough digits for a phone or account number. */
const FIGURE = /\d[.:/]\d|\d-\d\d-\d|\bv\d|\d[月월時시]|(?:\d[ ()-]{0,2}){7}|\d ?[ap]m\b|\b20\d\d\b/;
/** Signs that mean trouble, or its end, in any language. */
const SIGNAL = /[⚠🚨⛔❌❗✅🔴🟠🟡🟢🚧]/u;

type Test = (text: string) => boolean;

/** Whether text holds an amount of money. */
export const hasMoney: Test = (text) => holdsMoney(text, true);
/** Whether text speaks of a price or of stock. */
export const hasTrade: Test = (text) => hasMoney(text) || mentions("trade", text);
/** Whether text says that something is out of order, closed or called off. */
const hasTrouble: Test = (text) => SIGNAL.test(text) || mentions("trouble", text);
/** Whether text speaks of trouble, a release or a vacancy. */
export const hasEvent: Test = (text) => hasTrouble(text) || mentions("launch", text);
/** Whether text speaks of a time that somebody set: a deadline, a departure, opening hours. */
export const hasSchedule: Test = (text) => mentions("schedule", text);
/** Whether text offers a percentage or a discount, as a sale does and as most sign-up boxes do. */
export const hasDiscount: Test = (text) => /\d ?%|% ?\d/.test(text) || mentions("discount", text);
/** Whether text tells of what is news even on a button: trouble, a sale or an amount. */
export const hasNews: Test = (text) => hasTrouble(text) || mentions("sale", text) || hasMoney(text);
/** Whether text holds anything of the kinds above but a discount. */
export const hasFact: Test = (text) =>
  FIGURE.test(text) || hasNews(text) || hasTrade(text) || hasEvent(text) || hasSchedule(text);
