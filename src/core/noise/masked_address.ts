import { BLANK, type Mask } from "./mask.ts";

/** A CDN that hides e-mail addresses from robots covers more or less of one from load to load. */
export const maskedAddress: Mask = {
  kind: "masked e-mail address",
  blank: (text) => text.replace(/\[email protected\](?:[\w@-]{0,64}(?:\.[\w-]{1,64}){1,4}|\w{1,8})?/g, BLANK),
};
