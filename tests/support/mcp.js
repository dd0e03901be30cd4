import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";

const validators = new Map();

/** An earlier release has no such resource, and lists its tools whole. */
async function readWholeTools(client) {
  const resource = (await client.listResources()).resources.find(({ name }) => name === "tools");
  return resource && JSON.parse((await client.readResource({ uri: resource.uri })).contents[0].text).tools;
}

function holdToSchema({ name, outputSchema }, result) {
  const validate = validators.getOrInsertComputed(
    name,
    () => new AjvJsonSchemaValidator().getValidator(outputSchema),
  );
  const { valid, errorMessage } = validate(result);
  assert.ok(valid, `${name}: ${errorMessage}`);
}

/** A real MCP client, connected to `monitor mcp` on the monitor's store. */
export async function connect(monitor, { args = [], env = {} } = {}) {
  const transport = warmTransport(monitor, ["mcp", ...args], env) ?? new StdioClientTransport({
    command: monitor.bin,
    args: ["mcp", ...args],
    env: { ...monitor.env, ...env },
  });
  const client = new Client({ name: "test-agent", version: "1.0.0" });
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  // Listing makes the client hold every result against its tool's output schema, which is abridged there.
  const { tools } = await client.listTools();
  const wholeTools = await readWholeTools(client) ?? tools;
  return {
    client,
    tools,
    wholeTools,
    errors,
    pid: transport.pid,
    /** The tool's result, with `isError` and its `size` in characters. */
    async call(name, args = {}, options = undefined) {
      const { content, structuredContent, isError } = await client.callTool(
        { name, arguments: args },
        undefined,
        options,
      );
      const result = JSON.parse(content[0].text);
      if (structuredContent) {
        assert.deepEqual(structuredContent, result);
        holdToSchema(wholeTools.find((tool) => tool.name === name), result);
      }
      return Object.defineProperties(result, {
        isError: { value: isError ?? false },
        size: { value: content[0].text.length },
      });
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** What `StdioClientTransport` does, with a warm process at the other end, if one will do. */
function warmTransport(monitor, args, env) {
  const lines = new ReadBuffer();
  const onOutput = (text) => {
    lines.append(Buffer.from(text));
    try {
      for (let message; (message = lines.readMessage());) transport.onmessage(message);
    } catch (error) {
      transport.onerror(error);
    }
  };
  const process = monitor.startIfWarm(args, { env, onOutput });
  if (!process) return undefined;
  const closed = process.done.then(({ stderr }) => {
    if (stderr) console.error(stderr);
    transport.onclose?.();
  });
  const transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(process.write(serializeMessage(message))),
    async close() {
      process.end();
      const impatient = setTimeout(process.kill, 2_000, "SIGTERM");
      await closed.finally(() => clearTimeout(impatient));
    },
  };
  return transport;
}
