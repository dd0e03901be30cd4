/** The API's OpenAPI document, made from the schemas that its requests are checked against. */
import * as z from "zod";
import { GRANTS } from "../app/people/roles.ts";
import { ROLES } from "../core/recorded/person.ts";
import { VERSION } from "../util/version.ts";
import { ERROR, NAMED } from "./api/shapes.ts";
import { type Description, routeOf } from "./endpoint.ts";
import { READER_HEADER } from "./reader.ts";

/** Where the endpoints are. */
export const API_PATH = "/api/v1";

const SCHEMAS_AT = "#/components/schemas/";

/** The whole document, in OpenAPI 3.1, from tables of endpoints by the start of their paths. */
export function openApi(tables: Record<string, Record<string, Description>>, cookieName: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [start, endpoints] of Object.entries(tables)) {
    for (const [key, endpoint] of Object.entries(endpoints)) {
      const { method, path } = routeOf(key, endpoint);
      (paths[start + path] ??= {})[method.toLowerCase()] = operationOf(key, endpoint);
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "monitor", version: VERSION, description: "Results gain members and never lose any." },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        session: { type: "apiKey", in: "cookie", name: cookieName },
      },
      parameters: {
        reader: {
          name: READER_HEADER,
          in: "header",
          description: "Who is acting, percent-encoded. Events get the origin web:NAME.",
          schema: { type: "string" },
        },
      },
      schemas: Object.fromEntries([...NAMED].map(([schema, name]) => [name, jsonSchemaOf(schema, schema)])),
    },
  };
}

function operationOf(key: string, endpoint: Description): object {
  const { method, path, inPath, hasJson } = routeOf(key, endpoint),
    { summary, needs, input, output } = endpoint;
  const members = Object.entries(input.shape),
    inBody = members.filter(([name]) => hasJson && !inPath.includes(name));
  const json = (schema: z.ZodType) => ({ "application/json": { schema: jsonSchemaOf(schema) } });
  const body = endpoint.uploads
    ? { "application/octet-stream": {} }
    : inBody.length > 0 && json(z.strictObject(Object.fromEntries(inBody)));
  const needsBody = endpoint.uploads ?? inBody.some(([, schema]) => isRequired(schema));
  return {
    summary,
    description: needs &&
      `For these roles: ${ROLES.filter((role) => GRANTS[role].includes(needs)).join(", ")}.`,
    security: needs ? undefined : [],
    operationId: method.toLowerCase() + path.replace(/\W+/g, "_").replace(/_$/, ""),
    parameters: [
      ...members.filter((member) => !inBody.includes(member)).map(([name, schema]) => ({
        name,
        in: inPath.includes(name) ? "path" : "query",
        required: isRequired(schema),
        schema: jsonSchemaOf(schema),
      })),
      ...method === "GET" ? [] : [{ $ref: "#/components/parameters/reader" }],
    ],
    requestBody: body ? { required: needsBody, content: body } : undefined,
    responses: {
      [endpoint.creates ? 201 : 200]: {
        description: "The result",
        content: typeof output === "string" ? { [output]: {} } : json(output),
      },
      default: { description: "A refusal or a failure", content: json(ERROR) },
    },
  };
}

function isRequired(member: z.core.$ZodType): boolean {
  return !(member instanceof z.ZodOptional);
}

/** A named schema becomes a reference, unless it is the one that is being `defined`. */
function jsonSchemaOf(schema: z.ZodType, defined?: z.ZodType): object {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    // As output, an object would forbid the members that later releases add.
    io: "input",
    override({ zodSchema, jsonSchema }) {
      const met = zodSchema as unknown as z.ZodType, name = NAMED.get(met);
      if (!name || met === defined) return;
      for (const member of Object.keys(jsonSchema)) delete jsonSchema[member];
      jsonSchema.$ref = SCHEMAS_AT + name;
    },
  });
  return json;
}
