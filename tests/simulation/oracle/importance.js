import { Fault } from "./fault.js";

const LEVELS = ["high", "normal", "low"];

/** Holds an item's importance against its kind, its rules and its hunks. A model may overrule the hunks. */
export function judgeImportance({ seq, kind, monitor_name, importance, importance_reason, ...item }) {
  const fail = (why) => {
    throw new Fault(monitor_name, `#${seq} is ${importance} (${importance_reason}), ${why}`);
  };
  if (!LEVELS.includes(importance) || !importance_reason) fail("which is no importance with a reason");
  if ((kind === "failing" || item.rules) && importance !== "high") fail("and tells of a failure or a rule");
  if (item.judgement) return;
  if (importance === "low" && (kind !== "changed" || item.product || item.new_items)) {
    fail("and is no text's");
  }
  const above = item.hunks.find((hunk) =>
    LEVELS.indexOf(hunk.importance ?? "normal") < LEVELS.indexOf(importance)
  );
  if (above) fail(`and has a more important hunk: ${JSON.stringify(above)}`);
}
