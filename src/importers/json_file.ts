/** Telling the JSON files of several tools apart. */
import { basename } from "node:path";
import { isObject, jsonOf } from "../util/json.ts";
import { unreadable } from "./reading.ts";
import { fieldsOf, listOf } from "./values.ts";

/** Members that a changedetection.io watch has and a urlwatch job has not. */
const WATCH_MEMBERS = [
  "uuid",
  "title",
  "paused",
  "processor",
  "fetch_backend",
  "include_filters",
  "time_between_check",
];
const FOREIGN_KEY = /"(watching|uuid|fetch_backend|client|uri)"\s*:/;

/** The tool that wrote a JSON text, if it is not ours. Any other text is left to the YAML reader. */
export function foreignJson(text: string, path: string): "changedetection" | "distill" | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const value = jsonOf(text);
  if (value === undefined && FOREIGN_KEY.test(text)) throw invalidJson();
  const file = fieldsOf(value);
  if ("watches" in file) return undefined;
  if ("watching" in file || isObject(fieldsOf(file.settings).application)) return "changedetection";
  if ("url" in file) {
    const isWatch = basename(path) === "watch.json" || WATCH_MEMBERS.some((key) => key in file);
    return isWatch ? "changedetection" : undefined;
  }
  const monitors = listOf(Array.isArray(value) ? value : file.data);
  return "client" in file || monitors.some((monitor) => "uri" in fieldsOf(monitor)) ? "distill" : undefined;
}

/** The value of a file that has to be JSON. The parser's own message would quote the file. */
export function readJson(text: string): unknown {
  const value = jsonOf(text);
  if (value === undefined) throw invalidJson();
  return value;
}

function invalidJson(): Error {
  return unreadable("It is not valid JSON, and may have been cut short. Export it again.");
}
