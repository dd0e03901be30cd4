/** Our own format, read and written: a top-level `watches`, which lists each watch's options, and `channels`. */
import { Document, Scalar, visit } from "yaml";
import { didYouMean } from "../core/did_you_mean.ts";
import { ALL_OPTIONS, type WatchSpec } from "../core/watch.ts";
import { isObject } from "../util/json.ts";
import { readOwnChannels } from "./own_channels.ts";
import {
  type ChannelEntry,
  checkCount,
  type ImportedFile,
  type ImportEntry,
  quoteKey,
  type Remark,
  unreadable,
  type WrittenChannel,
} from "./reading.ts";
import { optionNamed, typedValue } from "./typed_options.ts";
import { fieldsOf } from "./values.ts";
import { hasChannels, type YamlDocument } from "./yaml_documents.ts";

/** What a terminal would obey, an editor would drop or an import would take for a wrong encoding. */
const FRAGILE = /[\p{Cc}\p{Cf}\u2028\u2029\ufffd-\uffff]/gu;

/** Reads what `writeOwnYaml` wrote, or what somebody typed like it. */
export function readOwnYaml(documents: YamlDocument[]): ImportedFile {
  const entries: ImportEntry[] = [], notes: Remark[] = [];
  let channels: ChannelEntry[] | undefined;
  for (const { line, value, error, watchLines } of documents) {
    if (error) throw unreadable(error);
    if (!watchLines && !hasChannels(value)) {
      throw unreadable(`The document at line ${line} has no "watches". Import it on its own.`);
    }
    for (const [key, watches] of Object.entries(fieldsOf(value))) {
      if (key.toLowerCase() === "channels") {
        if (channels) throw unreadable('It has "channels" twice. Make one list of them.');
        channels = readOwnChannels(watches);
      } else if (key.toLowerCase() !== "watches") {
        if (optionNamed(key)) {
          throw unreadable(
            `The option ${quoteKey(key.trim())} stands outside any watch. Indent it with spaces.`,
          );
        }
        const message = `Only "watches" and "channels" are read, so ${quoteKey(key)} was left out.`;
        if (!key.startsWith("x-")) notes.push({ where: "the file", message });
      } else if (Array.isArray(watches)) {
        for (const [i, watch] of watches.entries()) {
          checkCount(
            entries.push(entryOf(watch, watchLines?.[i] ? `line ${watchLines[i]}` : `watch ${i + 1}`)),
          );
        }
      } else {
        throw unreadable(
          'Its "watches" is not a list. Start each watch with "- ", or write "watches: []" for none.',
        );
      }
    }
  }
  // A file of channels alone does not say "no watches", which --sync would obey.
  return { entries, notes, channels, own: documents.some(({ watchLines }) => watchLines) };
}

/** The text of an export, with no line feed at its end. */
export function writeOwnYaml(watches: WatchSpec[], channels?: WrittenChannel[]): string {
  // YAML 1.1's readers take `off` and `no` for booleans, and its writer quotes them.
  const document = new Document({ channels, watches }, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node) {
      if (String(node.value).search(FRAGILE) !== -1) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const escape = (char: string) =>
    char === "\n" ? char : `\\U${char.codePointAt(0)!.toString(16).padStart(8, "0")}`;
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replace(FRAGILE, escape).slice(0, -1);
}

function entryOf(watch: unknown, where: string): ImportEntry {
  if (!isObject(watch)) return { where, options: { url: watch }, notes: [] };
  const entry: ImportEntry = { where, options: {}, notes: [] };
  for (const [label, value] of Object.entries(watch)) {
    const key = optionNamed(label);
    if (!key) {
      const guess = didYouMean(label, ALL_OPTIONS) || " monitor add --help lists them.";
      entry.error ??= `${quoteKey(label)} is not a watch option.${guess}`;
    } else if (key in entry.options) entry.error ??= `It gives the option ${key} twice.`;
    else if (key !== "name" || value !== null) entry.options[key] = typedValue(key, value);
  }
  return entry;
}
