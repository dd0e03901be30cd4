import { type Resource, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { INBOX, type InboxResource } from "./inbox_resource.ts";
import type { Toolbox } from "./toolbox.ts";

const TOOLS: Resource = {
  uri: "monitor://tools",
  name: "tools",
  description:
    "The tools in full: every argument with its meaning and bounds, and the schema of each result.",
  mimeType: "application/json",
};

/** Answers the requests to list and to read resources. */
export function offerResources(server: Server, inbox: InboxResource, toolbox: Toolbox): void {
  const readers = new Map<string, () => string | Promise<string>>([
    [INBOX.uri, () => inbox.read()],
    [TOOLS.uri, () => JSON.stringify({ tools: toolbox.describe() })],
  ]);
  server.setRequestHandler("resources/list", () => ({ resources: [INBOX, TOOLS] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const read = readers.get(uri);
    if (!read) throw new ResourceNotFoundError(uri, `The only resources are ${INBOX.uri} and ${TOOLS.uri}.`);
    return { contents: [{ uri, mimeType: "application/json", text: await read() }] };
  });
}
