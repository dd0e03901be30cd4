import { ALL_OPTIONS } from "../../src/core/watch.ts";
import { Toolbox } from "../../src/mcp/toolbox.ts";
import { code, prose, table } from "./markdown.ts";

interface Schema {
  type?: string;
  enum?: string[];
  items?: Schema;
  anyOf?: Schema[];
  default?: unknown;
  description?: string;
}

const OPTION_NAMES: string[] = ALL_OPTIONS.filter((key) => key !== "name" && key !== "url");

/** The blocks of tools.md. */
export function toolsPage(): string[] {
  return [
    "# MCP tools",
    "[MCP](mcp.md) says how to set the server up. With `--read-only` it offers only the tools that change nothing.",
    ...new Toolbox(false).describe().flatMap(({ name, description = "", inputSchema, annotations }) => {
      const all = Object.entries(inputSchema.properties as Record<string, Schema>);
      const options = all.map(([key]) => key).filter((key) => OPTION_NAMES.includes(key));
      const takesOptions = options.length > 3;
      const rows = all.filter(([key]) => !takesOptions || !options.includes(key)).map(([key, schema]) => [
        code(key) + (inputSchema.required?.includes(key) ? ", required" : ""),
        typeOf(schema),
        prose(schema.description ?? ""),
      ]);
      return [
        `## ${name}`,
        prose(description) + (annotations?.readOnlyHint ? " It changes nothing." : ""),
        table(["Argument", "Type", "Meaning"], rows),
        ...takesOptions ? [`And these [watch options](options.md): ${options.map(code).join(", ")}.`] : [],
      ];
    }),
  ];
}

function typeOf(schema: Schema): string {
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return (schema.enum?.map(code) ?? schema.anyOf?.map(typeOf))?.join(" or ") ?? schema.type!;
}
