/**
 * A command that needs no `write` gives it up once its store is open, and the next command has to open a store too. So
 * here Deno's functions that write are refused in its place. `tests/e2e/contract_test.js` has it revoked in earnest.
 */

const WRITERS =
  /^(chmod|copyFile|create|link|makeTemp|mkdir|remove|rename|symlink|truncate|utime|write\w*File)/;

/** Lasts for one command. */
export function lendWriting(): Disposable {
  const stack = new DisposableStack();
  const swap = (owner: object, name: string, value: unknown) => {
    const was = Reflect.get(owner, name);
    Reflect.set(owner, name, value);
    stack.defer(() => void Reflect.set(owner, name, was));
  };
  const refuse = (name: string) => {
    throw new Deno.errors.NotCapable(`Requires write access, for Deno.${name}`);
  };
  const revoke = Deno.permissions.revokeSync.bind(Deno.permissions);
  swap(Deno.permissions, "revokeSync", (permission: Deno.PermissionDescriptor) => {
    if (permission.name !== "write") return void revoke(permission);
    for (
      const name of Object.keys(Deno).filter((name) => WRITERS.test(name) && name !== "createHttpClient")
    ) {
      swap(Deno, name, () => refuse(name));
    }
    for (const name of ["open", "openSync"] as const) {
      const open = Deno[name];
      swap(
        Deno,
        name,
        (path: string, options?: Deno.OpenOptions) =>
          options?.write || options?.append ? refuse(name) : open(path, options),
      );
    }
  });
  return stack;
}
