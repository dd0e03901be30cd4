import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import sniff from "html-encoding-sniffer";

/** Bytes to text. `encoding` overrides what the header or the document declares; UTF-8 is the default. */
export function decode(
  bytes: Uint8Array,
  from: { contentType?: string; encoding?: string; html?: boolean } = {},
): string {
  const declared = /;\s*charset\s*=\s*["']?([^\s;"']+)/i.exec(from.contentType ?? "")?.[1];
  const encoding = sniff(bytes, {
    transportLayerEncodingLabel: from.encoding ?? declared,
    defaultEncoding: "UTF-8",
    // Browsers also obey a <meta> that stands after the first 1,024 bytes, by parsing the page again.
    ...(from.html ? { maxPrescanBytes: 64 * 1024 } : { xml: true }),
  });
  return legacyHookDecode(bytes, encoding);
}

/** Whether `label` names an encoding. */
export function isEncoding(label: string): boolean {
  return normalizeEncoding(label) !== null;
}
