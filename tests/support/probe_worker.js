/** Says which of some permissions it has, or crashes. */
import { serveCalls } from "../../src/observe/worker_rpc.ts";

serveCalls((asked) => {
  if (asked !== "crash") {
    return asked.filter((permission) => Deno.permissions.querySync(permission).state === "granted");
  }
  return new Promise(() =>
    setTimeout(() => {
      throw new Error("on purpose");
    })
  );
});
