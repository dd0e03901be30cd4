import { MonitorError, usageError } from "../errors.ts";

/** Stands for a secret in output. Given back as a value, it means "keep the stored one". */
export const HIDDEN_SECRET = "(secret)";

/** The prefix of the only environment variables that a reference can read. */
const SECRET_PREFIX = "MONITOR_SECRET_";

export const REFERENCE = /\$\{(MONITOR_SECRET_\w+)\}/g;
const OTHER_VARIABLE = /\$\{((?!MONITOR_SECRET_\w)[A-Z][A-Z\d_]*)\}/;

/** Whether a value reads the environment. */
export function hasReference(value: string): boolean {
  return value.search(REFERENCE) !== -1;
}

/** Refuses `${HOME}` and the like, which would otherwise be sent as typed. */
export function refuseOtherVariables(value: string, slot: string): void {
  const name = OTHER_VARIABLE.exec(value)?.[1];
  if (name) {
    throw usageError(`The ${slot} refers to \${${name}}, but only \${${SECRET_PREFIX}...} can be read.`);
  }
}

/** Puts the values of `variables` in place of references. */
export function resolveReferences(value: string, variables: Readonly<Record<string, string>>): string {
  return value.replace(REFERENCE, (_, name: string) => {
    const found = variables[name];
    if (found) return found;
    throw new MonitorError("secret_missing", `The environment variable ${name} is not set.`, "set_variable");
  });
}

/** A secret as output may show it: a bare reference, perhaps after a scheme such as `Bearer`, is no secret. */
export function displaySecret(value: string | undefined): string {
  const bare = /^((basic|bearer|token) )?\$\{MONITOR_SECRET_\w+\}(:\$\{MONITOR_SECRET_\w+\})?$/i;
  return value !== undefined && bare.test(value) ? value : HIDDEN_SECRET;
}
