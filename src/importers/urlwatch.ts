/** urlwatch's `urls.yaml` and webchanges' `jobs.yaml`: one job a document. */
import { isEncoding } from "../formats/decode.ts";
import { isObject } from "../util/json.ts";
import { type ImportedFile, type ImportEntry, quoteKey } from "./reading.ts";
import { Translation } from "./translation.ts";
import { translateFilters } from "./urlwatch_filters.ts";
import { type Fields, isSet, listOf, switchOf, textOf, textsOf } from "./values.ts";
import type { YamlDocument } from "./yaml_documents.ts";

/** Translates every job. A shell job is reported, and its command is neither run nor shown. */
export async function readJobs(documents: YamlDocument[]): Promise<ImportedFile> {
  const entries: ImportEntry[] = [];
  for (const { line, value, error } of documents) {
    const watch = new Translation(`line ${line}`);
    const fault = error ??
      (isObject(value)
        ? translateJob(watch, value)
        : 'This is not a job. Jobs are mappings with --- between them; our own files start with "watches:".');
    entries.push(await watch.finish(fault));
  }
  return { entries };
}

/** Returns why the job cannot be a watch, if it cannot. */
function translateJob(watch: Translation, fields: Fields): string | undefined {
  const job = new Map(Object.entries(fields).map(([key, value]) => [key.trim().toLowerCase(), value]));
  /** What is never taken gets a note. */
  const take = (key: string) => {
    const value = job.get(key);
    job.delete(key);
    return value ?? undefined;
  };
  const { options } = watch;
  watch.setName(take("name"));
  if (job.has("command")) return "It is a shell job, and monitor runs no commands.";
  if (job.has("watches")) return "This is one of our own files. Import it with --format yaml.";
  const kind = textOf(take("kind")) ?? "url", navigate = textOf(take("navigate"));
  if (kind !== "url" && kind !== "browser") return `Jobs of the kind ${quoteKey(kind)} have no equal here.`;
  options.url = navigate ?? textOf(take("url"));
  if (switchOf(take("use_browser")) || navigate || kind === "browser") {
    options.adapter = "browser";
    options.wait_for = textOf(take("wait_for") ?? take("wait_for_selector"));
    if (Number(job.get("wait_for_timeout")) > 0) {
      options.wait = Math.round(Number(take("wait_for_timeout")) * 1000);
    }
  }

  options.alert_edited = true;
  watch.append("tags", textsOf(take("tags")));
  if (switchOf(take("enabled")) === false) options.paused = true;
  if (Number(job.get("max_tries")) >= 0) options.fail_after = Math.max(1, Number(take("max_tries")));
  if (switchOf(take("additions_only"))) options.only = "added";
  if (switchOf(take("deletions_only"))) options.only = "removed";
  options.user_agent = textOf(take("useragent"));
  if (isEncoding(textOf(job.get("encoding")) ?? "")) options.encoding = textOf(take("encoding"));
  if (textOf(job.get("timeout")) && Number(job.get("timeout")) >= 0) {
    // 0 means no limit.
    watch.setTimeout(Number(take("timeout")) || Infinity);
  }
  translateRequest(watch, take);
  translateFilters(watch, take("filter") ?? take("filters"));
  for (const [key, value] of job) if (isSet(value)) watch.drop(`The key ${quoteKey(key)}`);
  return undefined;
}

function translateRequest(watch: Translation, take: (key: string) => unknown): void {
  const data = take("data"), json = switchOf(take("data_as_json")), cookies = take("cookies");
  let body = textOf(data);
  if (json && typeof data === "object") {
    const literal = /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?)$/;
    body = JSON.stringify(
      data,
      (_, value) => typeof value === "string" && literal.test(value) ? JSON.parse(value) : value,
    );
    watch.note(
      "In its JSON body, whatever looks like a number or a boolean is sent as one, even if it was quoted.",
    );
  } else if (isObject(data)) {
    const pairs = Object.entries(data).flatMap(([key, value]) =>
      listOf(value === "" ? [""] : value).map((one) => [key, textOf(one) ?? ""])
    );
    body = new URLSearchParams(pairs).toString();
  } else if (Array.isArray(data)) watch.drop("A data value that is a list");
  watch.setRequest(textOf(take("method")), body);
  // The client tells JSON from a form by itself, and a header would be one more secret to carry.
  if (watch.options.body && /^\s*[[{]/.test(watch.options.body) !== (json === true)) {
    watch.addHeaders({ "Content-Type": json ? "application/json" : "application/x-www-form-urlencoded" });
  }
  if (isSet(cookies)) {
    const pairs = isObject(cookies) &&
      Object.entries(cookies).map(([name, value]) => `${name}=${textOf(value) ?? ""}`);
    if (pairs) watch.addHeaders({ Cookie: pairs.join("; ") });
    else watch.drop("A cookies value that is not a mapping");
  }
  watch.addHeaders(take("headers"));
}
