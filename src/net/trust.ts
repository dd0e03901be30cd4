import { createSecureContext, type SecureContext } from "node:tls";

/** A TLS context that trusts the authorities in `pem` as well as the usual ones. */
export function trusting(pem: string): SecureContext {
  // The `ca` option would replace the usual ones, and listing those takes a permission that workers lack.
  const secure = createSecureContext();
  secure.context.addCACert(pem);
  return secure;
}
