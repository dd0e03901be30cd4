/** Ends a script with a message, and no stack trace. */
export function fail(message: string): never {
  console.error(message);
  Deno.exit(1);
}
