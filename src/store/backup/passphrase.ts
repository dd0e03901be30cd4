/** A file under a passphrase, in the age format (https://c2sp.org/age), which other tools open too. */
import { MonitorError } from "../../core/errors.ts";
import { storeError } from "../errors.ts";
import { readHeader } from "../header.ts";

const AGE_MAGIC = "age-encryption.org/v1\n";

/** Two paths, and the passphrase of one of them. */
interface Conversion {
  from: string;
  to: string;
  passphrase: string;
}

/** Whether a file is in that format. */
export function isSealed(path: string): boolean {
  return new TextDecoder().decode(readHeader(path)).startsWith(AGE_MAGIC);
}

/** Encrypts a file. Deriving the key takes 256 MB and some seconds, on purpose. */
export async function seal({ from, to, passphrase }: Conversion): Promise<void> {
  const encrypter = new (await import("age-encryption")).Encrypter();
  encrypter.setPassphrase(passphrase);
  using file = Deno.openSync(from);
  await save(await encrypter.encrypt(file.readable), to);
}

/** Decrypts a file, which messages call `name`. */
export async function unseal({ from, to, passphrase }: Conversion, name: string): Promise<void> {
  const decrypter = new (await import("age-encryption")).Decrypter();
  decrypter.addPassphrase(passphrase);
  using file = Deno.openSync(from);
  try {
    await save(await decrypter.decrypt(file.readable), to);
  } catch (error) {
    if (error instanceof MonitorError) throw error;
    throw /no identity matched/.test(String(error))
      ? new MonitorError("wrong_passphrase", `That is not the passphrase of ${name}.`)
      : new MonitorError("backup_invalid", `${name} was altered or cut short, and cannot be decrypted.`);
  }
}

async function save(content: ReadableStream<Uint8Array>, path: string): Promise<void> {
  try {
    await Deno.writeFile(path, content, { mode: 0o600 });
    const file = Deno.openSync(path, { write: true });
    using _closed = file;
    file.syncSync();
  } catch (error) {
    throw storeError(error, path);
  }
}
