import { headerOf, type HttpResponse } from "../net/client.ts";
import { follow, type Trip } from "./follow.ts";

/**
 * `--compare modified`: a line with the document's modification date or, failing that, its length.
 * Gives the response instead if that is an error.
 */
export async function probe(trip: Trip): Promise<string | HttpResponse> {
  const head = await follow(trip, "HEAD");
  if (head.statusCode === 429) return head;
  await head.body.dump();
  const modified = head.statusCode < 300 ? headerOf(head, "last-modified") : undefined;
  if (modified) return `Last-Modified: ${modified}`;

  const response = await follow(trip, "GET");
  if (response.statusCode >= 300) return response;
  const declared = headerOf(response, "content-length");
  let length = Number(declared ?? 0);
  if (declared === undefined) { for await (const chunk of response.body) length += chunk.length; }
  response.body.destroy();
  return `Length: ${length} bytes`;
}
