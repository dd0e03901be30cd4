import { Toolbox } from "../../src/mcp/toolbox.ts";
import { AGENT_OPTIONS } from "../../src/mcp/watch_input.ts";
import { code, prose, table } from "./markdown.ts";

interface Schema {
  type?: string;
  enum?: string[];
  items?: Schema;
  anyOf?: Schema[];
  default?: unknown;
  description?: string;
}

const OPTION_NAMES: string[] = AGENT_OPTIONS;

/** The blocks of tools.md. */
export function toolsPage(): string[] {
  return [
    "# MCP tools",
    "[MCP](mcp.md) says how to set the server up. With `--read-only` it offers only the tools that change nothing.",
    `This page has every argument, as the resource \`monitor://tools\` does. \`tools/list\` is shorter: only
\`save_watch\` lists all the watch options there, and of a result it gives only the members' names.`,
    ...new Toolbox(false).describe().flatMap(({ name, description = "", inputSchema, annotations }) => {
      const all = Object.entries(inputSchema.properties as Record<string, Schema>);
      const options = all.map(([key]) => key).filter((key) => OPTION_NAMES.includes(key));
      // The tags of `run_watches` only share an option's name.
      const takesOptions = options.length > 1;
      const rows = all.filter(([key]) => !takesOptions || !options.includes(key)).map(([key, schema]) => [
        code(key) + (inputSchema.required?.includes(key) ? ", required" : ""),
        typeOf(schema) + (schema.default ? `; default ${code(String(schema.default))}` : ""),
        prose(schema.description ?? ""),
      ]);
      return [
        `## ${name}`,
        prose(description) + (annotations?.readOnlyHint ? " It changes nothing." : ""),
        table(["Argument", "Type", "Meaning"], rows),
        ...takesOptions ? [describeOptions(options)] : [],
      ];
    }),
  ];
}

function describeOptions(options: string[]): string {
  return options.length === AGENT_OPTIONS.length
    ? "And every [watch option](options.md) that is not marked †."
    : `And these [watch options](options.md): ${options.map(code).join(", ")}.`;
}

function typeOf(schema: Schema): string {
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return (schema.enum?.map(code) ?? schema.anyOf?.map(typeOf))?.join(" or ") ?? schema.type!;
}
