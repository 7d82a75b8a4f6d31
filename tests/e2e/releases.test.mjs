// A program written for a release keeps working, and what a release stored still opens whole.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { EVERYTHING, PROFILES, TRASHED_AT, fieldsOf, journalFolder, startingFiles } from "./releases/plan.mjs";
import { connect, YES } from "./support/client.mjs";
import { makeVault, readTree, root, runProgram } from "./support/vault.mjs";

const missingFrom = (found, wanted) => (wanted ?? []).filter((item) => !found.includes(item));

// Fixed defaults that gave a wrong result, and now follow the vault's settings. See CHANGELOG.md.
const CORRECTED_DEFAULTS = ["obsidian_embed_drawing.as"];

// Whatever `old` admitted, `now` admits with the same meaning.
function assertAccepts(now, old, place) {
  assert.ok(now, `${place} is gone`);
  assert.deepEqual(missingFrom([now.type].flat(), [old.type].flat()), [], `${place} lost a type`);
  if ("default" in old && !CORRECTED_DEFAULTS.includes(place)) assert.deepEqual(now.default, old.default, `${place} has another default`);
  if (now.enum) assert.deepEqual(missingFrom(now.enum, old.enum ?? ["anything"]), [], `${place} lost a choice`);
  for (const bound of ["minimum", "minLength", "minItems"].filter((key) => key in now)) assert.ok(now[bound] <= old[bound], `${place} ${bound}`);
  for (const bound of ["maximum", "maxLength", "maxItems"].filter((key) => key in now)) assert.ok(now[bound] >= old[bound], `${place} ${bound}`);
  assert.deepEqual(missingFrom(old.required ?? [], now.required), [], `${place} requires more`);
  for (const [name, field] of Object.entries(old.properties ?? {})) assertAccepts(now.properties[name], field, `${place}.${name}`);
  if (old.items) assertAccepts(now.items, old.items, `${place}[]`);
}

// `now` with only the keys that `old` has.
function cutTo(now, old) {
  if (Array.isArray(now) && Array.isArray(old)) return now.map((item, i) => cutTo(item, old[i]));
  if (now?.constructor !== Object || old?.constructor !== Object) return now;
  return Object.fromEntries(Object.keys(old).map((key) => [key, cutTo(now[key], old[key])]));
}

for (const version of fs.readdirSync(path.join(root, "fixtures/releases"))) {
  const stored = (name) => path.join(root, "fixtures/releases", version, name);
  const load = (name) => JSON.parse(fs.readFileSync(stored(name), "utf8"));

  for (const profile of PROFILES) {
    test(`every tool, argument and output of ${version} is in profile ${profile}`, async (t) => {
      const { tools } = await connect(makeVault(t), { args: ["--profile", profile], env: EVERYTHING });
      for (const old of load(`tools/${profile}.json`)) {
        const tool = tools.find(({ name }) => name === old.name);
        assertAccepts(tool?.inputSchema, old.inputSchema, old.name);
        if (old.outputSchema) assertAccepts(tool.outputSchema, old.outputSchema, `${old.name}'s output`);
      }
    });
  }

  test(`every flag and variable of ${version} is still there`, () => {
    const words = runProgram({}, ["manual", "markdown"]).stdout.match(/[\w-]+/g);
    assert.deepEqual(missingFrom(words, load("settings.json")), []);
  });

  test(`the calls of ${version} give every field and reason that they gave`, async (t) => {
    const { client } = await connect(makeVault(t, startingFiles()), { args: ["--profile", "all"], env: EVERYTHING, answer: YES });
    for (const { tool, args, reason, fields } of load("calls.json")) {
      const { structuredContent: now } = await client.callTool({ name: tool, arguments: args });
      const why = `${tool} ${JSON.stringify(args)}`;
      assert.equal(now?.error?.data?.reason, reason, why);
      assert.deepEqual(missingFrom(fieldsOf(now), fields), [], why);
    }
  });

  test(`the journal of ${version} is listed, and undone to the first byte`, async (t) => {
    const vault = makeVault(t, stored("journal/after"));
    fs.utimesSync(vault.file(".trash/Pond.md"), TRASHED_AT, TRASHED_AT);
    // Before each call, since a commit expires records as old as these.
    const restoreRecords = () => fs.cpSync(stored("journal/changes"), journalFolder(vault), { recursive: true });
    const { call } = await connect(vault, { env: EVERYTHING, answer: YES });
    restoreRecords();
    const history = load("journal/history.json");
    assert.deepEqual(cutTo((await call("get_history")).changes, history), history);
    for (const { changeId } of history) {
      restoreRecords();
      assert.ok((await call("get_history", { changeId })).changes.length);
      await call("undo", { changeId });
    }
    assert.deepEqual(vault.snapshot(), readTree(stored("journal/before")));
  });

  test(`the drawings of ${version} read the same, and can be edited and refreshed`, async (t) => {
    const vault = makeVault(t, stored("drawings/vault"));
    const { call } = await connect(vault);
    const read = (name) => call("read_drawing", { path: name });
    for (const old of load("drawings/readings.json")) assert.deepEqual(cutTo(await read(old.path), old), old);

    vault.write("Plan.md", `${vault.read("Plan.md")}\n## Water\n`);
    const outline = { path: "Outline.excalidraw.md", source: "Plan.md", kind: "outline" };
    await call("draw_notes", outline);
    assert.deepEqual((await read(outline.path)).nodes.map(({ label }) => label).sort(), ["Dig", "Plan", "Sow", "Water"]);

    for (const { path: name, nodes, edges } of load("drawings/readings.json").filter((old) => old.path !== outline.path)) {
      await call("add_to_drawing", { path: name, nodes: [{ id: "sow" }], edges: [{ from: "dry", to: "sow" }] });
      await call("update_drawing", { path: name, nodes: [{ id: "dry", color: "red" }] });
      const now = await read(name);
      assert.deepEqual(cutTo([now.nodes[0], now.edges[0]], [nodes[0], edges[0]]), [nodes[0], edges[0]]);
      assert.deepEqual([now.nodes.map(({ id }) => id), now.nodes[1].color], [["dig", "dry", "sow"], "red"]);
      assert.deepEqual((await call("validate_drawing", { path: name })).problems, []);
    }
  });
}
