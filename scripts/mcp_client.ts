// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BIN, environment } from "./trial.ts";

/** A `monitor mcp` process and a real client of it. */
export interface Agent {
  pid: number;
  /** Settles once the handshake is done. */
  ready: Promise<void>;
  call<T>(name: string, args?: Record<string, unknown>): Promise<T>;
  close(): Promise<void>;
}

/** Starts a server on a store in the scratch folder. */
export function startAgent(store: string): Agent {
  const transport = new StdioClientTransport({ command: BIN, args: ["mcp"], env: environment(store) });
  const client = new Client({ name: "trial", version: "1" });
  const ready = client.connect(transport);
  return {
    get pid() {
      return transport.pid!;
    },
    ready,
    async call(name, args = {}) {
      await ready;
      const { content } = await client.callTool({ name, arguments: args });
      return JSON.parse((content as { text: string }[])[0]!.text);
    },
    close: () => client.close(),
  };
}
