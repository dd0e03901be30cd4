import { Tiktoken } from "js-tiktoken/lite";
import o200k from "js-tiktoken/ranks/o200k_base";
import assert from "node:assert/strict";
import { Toolbox } from "../../src/mcp/toolbox.ts";
import { AGENT_OPTIONS } from "../../src/mcp/watch_input.ts";

const toolbox = new Toolbox(false), listed = toolbox.list(), whole = toolbox.describe();
const argumentsOf = (tool) => Object.keys(tool.inputSchema.properties);

Deno.test("the list of tools costs at most 4,000 tokens", () => {
  const tokens = new Tiktoken(o200k).encode(JSON.stringify({ tools: listed })).length;
  assert.ok(tokens <= 4_000, `It costs ${tokens}. src/mcp/abridge.ts says what is left out.`);
});

Deno.test("the list says nothing that the whole schemas do not, and forbids no argument that is accepted", () => {
  for (const [i, tool] of listed.entries()) {
    const { additionalProperties, ...inputSchema } = tool.inputSchema;
    const said = JSON.parse(JSON.stringify({ ...tool, inputSchema }));
    assert.partialDeepStrictEqual(whole[i], said);
    assert.deepEqual(inputSchema.required, whole[i].inputSchema.required);
    assert.deepEqual(tool.outputSchema.required, whole[i].outputSchema.required);
    assert.equal(additionalProperties, argumentsOf(tool).length < argumentsOf(whole[i]).length, tool.name);
  }
});

Deno.test("an argument that a tool does not list is an option that save_watch lists, and the tool says so", () => {
  const saveWatch = listed.find(({ name }) => name === "save_watch");
  assert.deepEqual(AGENT_OPTIONS.filter((key) => !argumentsOf(saveWatch).includes(key)), []);
  for (const [i, tool] of listed.entries()) {
    const unlisted = argumentsOf(whole[i]).filter((key) => !argumentsOf(tool).includes(key));
    assert.deepEqual(unlisted.filter((key) => !AGENT_OPTIONS.includes(key)), []);
    if (unlisted.length > 0) assert.match(tool.description, /save_watch/);
  }
});

Deno.test("in full, every argument has a meaning, its own or that in save_watch", () => {
  for (const { name, inputSchema: { properties } } of whole) {
    for (const [key, { description }] of Object.entries(properties)) {
      assert.ok(description || (name !== "save_watch" && AGENT_OPTIONS.includes(key)), `${name} ${key}`);
    }
  }
});
