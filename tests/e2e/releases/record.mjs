// Keeps what a release offers and stores, for releases.test.mjs to hold every later one to.
//   VAULTCARVER_BIN=PROGRAM node tests/e2e/releases/record.mjs
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect, YES } from "../support/client.mjs";
import { makeVault, root, runProgram } from "../support/vault.mjs";
import { CALLS, EVERYTHING, PROFILES, TRASHED_AT, fieldsOf, journalFolder, startingFiles } from "./plan.mjs";

const version = runProgram({}, ["--version"]).stdout.match(/\d+\.\d+\.\d+/)[0];
const folder = path.join(root, "fixtures/releases", version);

function keep(name, bytes) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), bytes);
}
const keepLines = (name, items) => keep(name, `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]\n`);
const keepTree = (name, files) => Object.entries(files).forEach(([file, bytes]) => keep(`${name}/${file}`, bytes));

test("tools", async (t) => {
  for (const profile of PROFILES) {
    const { tools } = await connect(makeVault(t), { args: ["--profile", profile], env: EVERYTHING });
    keepLines(`tools/${profile}.json`, tools);
  }
  const help = runProgram({}, ["manual", "markdown"]).stdout;
  keepLines("settings.json", [...new Set(help.match(/(?<=`)(--[a-z][a-z-]+|[A-Z]+_[A-Z_]+\b)/g))].sort());
});

test("calls", async (t) => {
  const { client } = await connect(makeVault(t, startingFiles()), { args: ["--profile", "all"], env: EVERYTHING, answer: YES });
  const calls = [];
  for (const [tool, args] of CALLS) {
    const { structuredContent: fields } = await client.callTool({ name: tool, arguments: args });
    calls.push({ tool, args, reason: fields?.error?.data?.reason, fields: fieldsOf(fields) });
  }
  keepLines("calls.json", calls);
});

test("journal", async (t) => {
  const vault = makeVault(t, {
    ".obsidian/app.json": '{"trashOption":"local"}',
    "Home.md": "# Home\n\nSee [[Compost]] and [the pond](Pond.md).\n",
    "Compost.md": "---\ntags: [soil]\n---\n# Compost\r\n\r\n## Turning\r\n\r\nEvery three weeks.\r\n",
    "Pond.md": "Too shady for lilies.\n",
  });
  fs.utimesSync(vault.file("Pond.md"), TRASHED_AT, TRASHED_AT);
  keepTree("journal/before", vault.snapshot());
  const { call, close } = await connect(vault, { env: EVERYTHING, answer: YES });
  await call("patch_note", { target: "Compost.md", section: { type: "heading", target: "Turning" }, operation: "append", content: "Water it if dry." });
  await call("write_note", { target: "Inbox/Idea.md", content: "A worm bin, like [[Compost]].\n" });
  await call("undo", { changeId: (await call("manage_tags", { target: "Home.md", operation: "add", tags: ["index"] })).changeId });
  await call("move_path", { source: "Compost.md", destination: "Soil/Heap.md" });
  await call("delete_note", { target: "Pond.md" });
  keepLines("journal/history.json", (await call("get_history")).changes);
  await close();
  keepTree("journal/after", vault.snapshot());
  fs.cpSync(journalFolder(vault), path.join(folder, "journal/changes"), { recursive: true });
});

test("drawings", async (t) => {
  const vault = makeVault(t, { "Plan.md": "# Plan\n\n## Dig\n\n## Sow\n" });
  const { call } = await connect(vault);
  const graph = {
    nodes: [{ id: "dig", label: "Dig the bed", color: "green", frame: "spring", link: "Plan.md" }, { id: "dry", label: "Dry?", shape: "diamond" }],
    edges: [{ from: "dig", to: "dry", label: "then" }],
    frames: [{ id: "spring", label: "Spring" }],
  };
  const paths = [];
  for (const name of ["Beds.excalidraw.md", "Plain.excalidraw"]) paths.push((await call("create_drawing", { path: name, ...graph })).path);
  vault.write(".obsidian/plugins/obsidian-excalidraw-plugin/data.json", '{"compress":true}');
  paths.push((await call("draw_notes", { path: "Outline.excalidraw.md", source: "Plan.md", kind: "outline" })).path);
  const readings = [];
  for (const name of paths) readings.push(await call("read_drawing", { path: name }));
  keepLines("drawings/readings.json", readings);
  keepTree("drawings/vault", vault.snapshot());
});
