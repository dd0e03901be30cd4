import { join } from "node:path";
import { TLS, until } from "./site.js";

/** A loopback port that nothing listens on. */
export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** A real nginx on a loopback port, with its files in `dir`. `locations` is the rest of its one server. */
export async function startNginx(dir, { port, tls = false, locations }) {
  const write = (name, text) => (Deno.writeTextFileSync(join(dir, name), text), join(dir, name));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) =>
    `${kind}_temp_path ${dir}/${kind};`
  );
  const config = write(
    "nginx.conf",
    `daemon off; master_process off; pid ${dir}/nginx.pid; events {}
     http { access_log off; ${temporary.join(" ")}
       server {
         listen 127.0.0.1:${port} ${tls ? "ssl" : ""};
         ssl_certificate ${write("cert.pem", TLS.cert)}; ssl_certificate_key ${write("key.pem", TLS.key)};
         ${locations}
       } }`,
  );
  const child = new Deno.Command("nginx", { args: ["-c", config, "-e", join(dir, "nginx.log")] }).spawn();
  await until(() =>
    Deno.connect({ hostname: "127.0.0.1", port }).then((one) => (one.close(), true), () => false)
  );
  return {
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
    },
  };
}
