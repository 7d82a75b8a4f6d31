// Each profile has every tool, argument, default and output field of the server that it replaces.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault, root } from "./support/vault.mjs";

const CONTRACT = JSON.parse(fs.readFileSync(path.join(root, "fixtures/tool-arguments.json"), "utf8"));
// The first two have a default, and a delete has none of the third.
const NOW_OPTIONAL = ["obsidian_get_note.format", "obsidian_search_notes.mode", "obsidian_patch_note.content"];
const EVERYTHING = { OBSIDIAN_ENABLE_DELETE: "true", OBSIDIAN_ENABLE_COMMANDS: "true" };

// A choice of objects is published as one object with the fields of them all.
function flattened({ oneOf, ...schema }) {
  if (!oneOf) return schema;
  const properties = Object.assign({}, ...oneOf.map((choice) => choice.properties));
  properties.type = { type: "string", enum: oneOf.flatMap((choice) => choice.properties.type.enum) };
  return { ...schema, properties, required: ["type"] };
}

function compare(ours, contract, place) {
  const theirs = flattened(contract);
  assert.ok(ours, `${place} is missing`);
  if (theirs.type === "any") assert.ok(Array.isArray(ours.type), place);
  else assert.equal(ours.type, theirs.type, place);
  for (const key of ["default", "minimum", "maximum", "minItems", "maxItems"].filter((name) => name in theirs)) {
    assert.equal(ours[key], theirs[key], `${place} ${key}`);
  }
  assert.ok((ours.minLength ?? 0) <= (theirs.minLength ?? 0), `${place} minLength`);
  assert.deepEqual(theirs.enum?.filter((choice) => !ours.enum.includes(choice)) ?? [], [], `${place} lacks choices`);
  const required = (theirs.required ?? []).filter((name) => !NOW_OPTIONAL.includes(`${place}.${name}`));
  assert.deepEqual([...(ours.required ?? [])].sort(), required.sort(), `${place} required`);
  for (const [name, field] of Object.entries(theirs.properties ?? {})) compare(ours.properties[name], field, `${place}.${name}`);
  if (theirs.items) compare(ours.items, theirs.items, `${place}[]`);
}

for (const [profile, contract] of Object.entries(CONTRACT)) {
  test(`profile ${profile} keeps its contract`, async (t) => {
    const { tools, call } = await connect(makeVault(t, { "A.md": "" }), { args: ["--profile", profile], env: EVERYTHING });
    if (profile !== "obsidian") assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(contract).sort());
    for (const [name, { required, arguments: properties, outputs }] of Object.entries(contract)) {
      const tool = tools.find((listed) => listed.name === name);
      compare(tool?.inputSchema, { type: "object", required, properties }, name);
      // This one may answer with a picture, so it can have no output schema.
      const fields = name === "obsidian_get_note" ? await call(name, { target: "A.md", format: "content" }) : (tool.outputSchema?.properties ?? {});
      assert.deepEqual(outputs.filter((field) => !(field in fields)), [], `${name} lacks outputs`);
    }
  });
}

test("profile all lists every tool once, and the excluded folders bind them all", async (t) => {
  const vault = makeVault(t, { "99_Private/A.md": "" });
  const { tools, refusal } = await connect(vault, { args: ["--profile", "all"], env: EVERYTHING });
  const names = tools.map((tool) => tool.name);
  assert.equal(new Set(names).size, names.length);
  assert.deepEqual(Object.values(CONTRACT).flatMap(Object.keys).filter((name) => !names.includes(name)), []);
  assert.equal((await refusal("obsidian_get_note", { target: "99_Private/A.md", format: "content" })).reason, "path_forbidden");

  const few = await connect(vault, { args: ["--profile", "all", "--tools", "markdown,healthcheck"] });
  assert.deepEqual(few.tools.map((tool) => tool.name), ["healthcheck", "search_notes", "read_note", "list_recent", "notes_stats"]);
});
