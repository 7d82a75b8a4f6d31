// Which of Obsidian's settings folders applies, and the scripts that any of them names.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

const at = (path) => ({ type: "path", path });
const daily = (folder) => JSON.stringify({ folder });

// Each folder sends daily notes to a place of its own name. `saved` lists files, oldest first.
async function folderInUse(t, folders, saved, options) {
  const vault = makeVault(t, Object.fromEntries(folders.map((name) => [`${name}/daily-notes.json`, daily(name.slice(1))])));
  saved.forEach((name, age) => {
    vault.write(name, "{}");
    fs.utimesSync(vault.file(name), 1e9 + age, 1e9 + age);
  });
  const { call } = await connect(vault, options);
  const target = { type: "periodic", period: "daily", date: "2025-01-02" };
  return "." + (await call("append_to_note", { target, content: "x\n" })).path.replace(/\/?2025-01-02.md/, "");
}

const BOTH = [".obsidian", ".work"];
for (const [why, folders, saved, options, expected] of [
  ["the default one, where none is newer", BOTH, [".work/workspace.json", ".obsidian/workspace.json"], {}, ".obsidian"],
  ["the one whose workspace is newer", BOTH, [".obsidian/workspace.json", ".work/workspace.json"], {}, ".work"],
  ["not a phone's", BOTH, [".obsidian/workspace.json", ".work/workspace-mobile.json"], {}, ".obsidian"],
  ["another, where the default is missing", [".work"], [], {}, ".work"],
  ["not another program's", [".obsidian"], [".obsidian/workspace.json", ".nx/workspace.json"], {}, ".obsidian"],
  ["never the trash", [".obsidian", ".trash"], [".trash/workspace.json"], {}, ".obsidian"],
  ["the one that the flag names", BOTH, [".obsidian/workspace.json"], { args: ["--config-dir", ".work/"] }, ".work"],
  ["the one that the variable names", BOTH, [".work/workspace.json"], { env: { OBSIDIAN_CONFIG_DIR: ".obsidian" } }, ".obsidian"],
]) {
  test(`the settings folder is ${why}`, async (t) => {
    assert.equal(await folderInUse(t, folders, saved, options), expected);
  });
}

test("a settings folder that is not there stops the start, and the likely one is named", (t) => {
  const vault = makeVault(t, { ".work/app.json": "{}", "work/app.json": "{}" });
  for (const name of ["work", ".wrok"]) {
    const { status, stderr } = runProgram(vault, [vault.path, "--config-dir", name]);
    assert.notEqual(status, 0);
    assert.match(stderr, /no settings folder.*Did you mean: "\.work"/);
  }
});

test("bookmarks follow a move, and its undo, in the folder in use", async (t) => {
  const bookmarks = (path) => JSON.stringify({ items: [{ type: "file", path }] });
  const vault = makeVault(t, { "A.md": "", ".work/bookmarks.json": bookmarks("A.md") });
  const { call } = await connect(vault);
  const { changeId } = await call("move_path", { source: "A.md", destination: "B.md" });
  assert.equal(vault.read(".work/bookmarks.json"), bookmarks("B.md"));
  await call("undo", { changeId });
  assert.equal(vault.read(".work/bookmarks.json"), bookmarks("A.md"));
});

const EXCALIDRAW = "plugins/obsidian-excalidraw-plugin/data.json";
const TEMPLATER = "plugins/templater-obsidian/data.json";
const SCRIPTED = {
  ".obsidian/community-plugins.json": "[]",
  [`.obsidian/${EXCALIDRAW}`]: JSON.stringify({ startupScriptPath: "Boot/Start", scriptFolderPath: "/Macros/" }),
  [`.phone/${TEMPLATER}`]: JSON.stringify({ user_scripts_folder: "js", startup_templates: ["", "Templates/Wake.md", "Absent.md"] }),
  "Boot/Start.md": "# Start\n// See [[Guide#Use]]\n- [ ] run\n",
  "Macros/Grow.md": "grow();\n",
  "js/hello.js": "hello();\n",
  "Templates/Wake.md": "<%* wake() %>\n",
  "Guide.md": "# Use\n",
  "Own/Start.md": "mine();\n",
};

test("no tool puts anything where a plugin would run it", async (t) => {
  const vault = makeVault(t, SCRIPTED);
  const { refusal } = await connect(vault);
  const before = vault.snapshot();
  const step = (tool, args) => ({ tool: `obsidian_${tool}`, arguments: args });
  for (const [tool, args] of [
    ["append_to_note", { target: at("Boot/Start.md"), content: "mine();\n" }],
    ["write_note", { target: at("Templates/Wake.md"), content: "mine();\n", overwrite: true }],
    ["write_note", { target: at("absent.md"), content: "mine();\n" }],
    ["write_note", { target: at("Macros/Deep/New.md"), content: "mine();\n", dryRun: true }],
    ["replace_in_note", { target: at("Macros/Grow.md"), replacements: [{ search: "grow", replace: "mine" }] }],
    ["manage_frontmatter", { target: at("Boot/Start.md"), operation: "set", key: "a", value: "b" }],
    ["move_path", { source: "Own/Start.md", destination: "js/mine.js" }],
    ["move_path", { source: "Own", destination: "Macros/Own" }],
    ["move_path", { source: "Macros/Grow.md", destination: "Absent.md" }],
    ["rename", { kind: "heading", path: "Guide.md", from: "Use", to: "<%* mine() %>" }],
    ["rename", { kind: "heading", path: "Boot/Start.md", from: "Start", to: "*/ mine() /*" }],
    ["apply_batch", { operations: [step("move_path", { source: "Boot", destination: "Old" }), step("move_path", { source: "Own", destination: "Boot" })] }],
    ["apply_batch", { operations: [
      step("move_path", { source: "js", destination: "Old" }),
      step("write_note", { target: at("Old/New.md"), content: "mine();\n" }),
      step("move_path", { source: "Old", destination: "js" }),
    ] }],
  ]) {
    const { reason, subreason } = await refusal(tool, args);
    assert.deepEqual([reason, subreason], ["path_forbidden", "script_path"], JSON.stringify(args));
  }
  assert.deepEqual(vault.snapshot(), before);
});

test("a settings folder that arrives while the server runs is heeded", async (t) => {
  const vault = makeVault(t, { "Wake.md": "" });
  const { call, refusal } = await connect(vault);
  const append = { target: at("Wake.md"), content: "mine();\n" };
  await call("append_to_note", append);
  vault.write(`.phone/${TEMPLATER}`, JSON.stringify({ startup_templates: ["Wake.md"] }));
  assert.equal((await refusal("append_to_note", append)).subreason, "script_path");
});

test("scripts can be moved, and their links follow", async (t) => {
  const vault = makeVault(t, SCRIPTED);
  const { call } = await connect(vault);
  await call("move_path", { source: "Guide.md", destination: "Ann's guide.md" });
  assert.equal(vault.read("Boot/Start.md"), "# Start\n// See [[Ann's guide#Use]]\n- [ ] run\n");
  await call("move_path", { source: "Macros/Grow.md", destination: "Macros/Shapes/Grow.md" });
  await call("move_path", { source: "Boot", destination: "System/Boot" });
  await call("write_note", { target: at("Templates/Day.md"), content: "An ordinary template.\n" });
  await call("write_note", { target: at("Macros of old.md"), content: "Text.\n" });
});

test("a script stays guarded where its setting follows it, and an undo points that at nothing else", async (t) => {
  const vault = makeVault(t, SCRIPTED);
  const { call, refusal } = await connect(vault);
  const before = vault.snapshot();
  const move = { source: "Boot", destination: "Away" };
  const append = { target: at("Away/Start.md"), content: "mine();\n" };
  const operations = [{ tool: "obsidian_move_path", arguments: move }, { tool: "obsidian_append_to_note", arguments: append }];
  assert.equal((await refusal("apply_batch", { operations })).subreason, "script_path");
  const { changeId } = await call("move_path", move);
  assert.equal((await refusal("append_to_note", append)).subreason, "script_path");

  const planted = await call("write_note", { target: at("Boot/Start.md"), content: "mine();\n" });
  assert.deepEqual((await call("undo", { changeId, skipConflicts: true })).skipped, ["Boot"]);
  assert.equal(JSON.parse(vault.read(`.obsidian/${EXCALIDRAW}`)).startupScriptPath, "Away/Start");
  await call("undo", { changeId: planted.changeId });
  await call("undo", { changeId });
  assert.deepEqual(vault.snapshot(), before);
});
