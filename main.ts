import { main } from "./src/cli/main.ts";

// The tests run many commands of the built program in one process.
export { main };

if (import.meta.main) Deno.exit(await main(Deno.args));
