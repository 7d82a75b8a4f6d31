// The tools that reorganise a vault, as a client sees them. The rules for links are tested in
// tests/structure and fixtures/cases.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { connect, YES } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const KITCHEN = {
  "Food/Soup.md": "# Stock\nSimmer. ^s1\n",
  "Food/pot.png": "pot",
  "Menu.md": "[[Food/Soup#Stock]] and ![[pot.png]]\n[[Suop]] #dinner\n",
};

const drawing = (data) =>
  `---\nexcalidraw-plugin: parsed\n---\n# Excalidraw Data\n\n## Text Elements\n${data}%%\n## Drawing\n` +
  '```json\n{"type":"excalidraw","version":2,"elements":[],"appState":{},"files":{}}\n```\n%%';

function withoutChangeId({ changeId, ...fields }) {
  assert.equal(typeof changeId, "string");
  return fields;
}

test("create_folder makes parents, once", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const { call, refusal } = await connect(vault);
  assert.deepEqual(withoutChangeId(await call("create_folder", { path: "a/b/" })), { path: "a/b", created: true });
  assert.ok(fs.statSync(vault.file("a/b")).isDirectory());
  assert.deepEqual(await call("create_folder", { path: "a/b" }), { path: "a/b", created: false });
  for (const [path, reason] of [
    ["Menu.md", "file_exists"],
    ["a/b#c", "invalid_path"],
    ["../out", "path_traversal"],
    [".obsidian/x", "path_forbidden"],
  ]) {
    assert.equal((await refusal("create_folder", { path })).reason, reason, path);
  }
});

test("a move is previewed, made, found in the history, undone and redone", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const before = vault.snapshot();
  const { call } = await connect(vault);
  const move = { source: "Food", destination: "Kitchen/Winter" };
  const expected = {
    ...move,
    kind: "folder",
    filesMoved: 2,
    linksRewritten: 1,
    referencesRewritten: 0,
    filesRewritten: 1,
    rewritten: [{ path: "Menu.md", links: 1 }],
  };

  const { diff, ...preview } = await call("move_path", { ...move, dryRun: true });
  assert.deepEqual(preview, { ...expected, dryRun: true });
  assert.match(diff, /^\+\[\[Kitchen\/Winter\/Soup#Stock\]\]/m);
  assert.deepEqual(vault.snapshot(), before);

  const moved = await call("move_path", move);
  assert.deepEqual(withoutChangeId(moved), expected);
  const after = vault.snapshot();

  const { changes } = await call("get_history", { path: "Menu.md" });
  const [{ time, ...entry }] = changes;
  assert.ok(Math.abs(Date.parse(time) - Date.now()) < 3_600_000);
  assert.deepEqual(entry, {
    changeId: moved.changeId,
    tool: "obsidian_move_path",
    client: "e2e",
    summary: 'Move "Food" to "Kitchen/Winter"',
    files: [
      { path: "Kitchen/Winter/Soup.md", action: "moved", from: "Food/Soup.md" },
      { path: "Kitchen/Winter/pot.png", action: "moved", from: "Food/pot.png" },
      { path: "Menu.md", action: "modified" },
    ],
    fileCount: 3,
    undone: false,
  });

  const other = await connect(vault);
  const undo = await other.call("undo", { changeId: moved.changeId });
  assert.equal(undo.undone, moved.changeId);
  assert.deepEqual(vault.snapshot(), before);
  assert.ok(!vault.exists("Kitchen"));
  const [undone] = (await call("get_history", { changeId: moved.changeId })).changes;
  assert.deepEqual([undone.undone, undone.diff], [true, diff]);

  await call("undo", { changeId: undo.changeId });
  assert.deepEqual(vault.snapshot(), after);
});

test("an undo names the links, written since, that it cannot take along", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const { call } = await connect(vault, { env: { OBSIDIAN_WRITE_PATHS: [...Object.keys(KITCHEN), "Food", "Broth.md"].join() } });
  for (const [tool, args, link] of [
    ["move_path", { source: "Food/Soup.md", destination: "Broth.md" }, "[[Broth]]"],
    ["rename", { kind: "heading", path: "Food/Soup.md", from: "Stock", to: "Base" }, "[[Soup#Base]]"],
  ]) {
    const { changeId, hash } = await call(tool, args);
    assert.equal(hash, createHash("sha256").update(vault.read(args.destination ?? args.path)).digest("hex"));
    assert.equal((await call("undo", { changeId, dryRun: true })).leftBroken, undefined);
    vault.write("Later.md", `${link} [[Menu]]`);
    const undo = await call("undo", { changeId });
    assert.deepEqual(undo.leftBroken, [{ path: "Later.md", links: 1 }]);
    assert.match(undo.notice, /breaks 1 link /);
  }
});

test("a folder that has been filled since it was made is not undone", async (t) => {
  const vault = makeVault(t);
  const { call, refusal } = await connect(vault);
  const { changeId } = await call("create_folder", { path: "a/b" });
  vault.write("a/b/Note.md", "");
  assert.deepEqual((await refusal("undo", { changeId })).files, ["a/b"]);
  fs.rmSync(vault.file("a/b/Note.md"));
  await call("undo", { changeId });
  assert.ok(!vault.exists("a"));
});

test("a read-only note stops a move, unless its links may break", async (t) => {
  const vault = makeVault(t, KITCHEN);
  fs.chmodSync(vault.file("Menu.md"), 0o444);
  const { call, refusal } = await connect(vault);
  const move = { source: "Food/Soup.md", destination: "Broth.md" };
  assert.match((await refusal("move_path", move)).hint, /allowBrokenLinks/);
  assert.deepEqual((await call("move_path", { ...move, allowBrokenLinks: true })).leftBroken, [{ path: "Menu.md", links: 1 }]);
  assert.equal(vault.read("Menu.md"), KITCHEN["Menu.md"]);
});

test("a refused move names the cause", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const { call, refusal } = await connect(vault);
  const missing = await refusal("move_path", { source: "Food/Soup", destination: "Soup.md" });
  assert.deepEqual([missing.reason, missing.suggestions], ["note_missing", ["Food/Soup.md"]]);

  const intoFolder = await refusal("move_path", { source: "Menu.md", destination: "Food/" });
  assert.equal(intoFolder.reason, "destination_exists");
  assert.match(intoFolder.hint, /"Food\/Menu\.md"/);

  const move = { source: "Menu.md", destination: "Card.md" };
  assert.equal((await refusal("move_path", { ...move, expectedHash: "0".repeat(64) })).reason, "hash_mismatch");
  await call("move_path", { ...move, expectedHash: createHash("sha256").update(KITCHEN["Menu.md"]).digest("hex") });
  assert.equal((await refusal("undo", { changeId: "none" })).reason, "change_missing");
});

test("long lists are cut, and counted in full", async (t) => {
  const notes = Array.from({ length: 120 }, (_, number) => [`N${number}.md`, "[[Hub]] [[Hub]]"]);
  const vault = makeVault(t, { "Hub.md": "", ...Object.fromEntries(notes) });
  const { call } = await connect(vault);
  const links = await call("get_links", { path: "Hub.md" });
  assert.deepEqual([links.links.length, links.totalCount], [200, 240]);
  const moved = await call("move_path", { source: "Hub.md", destination: "Centre.md" });
  assert.deepEqual([moved.rewritten.length, moved.filesRewritten, moved.linksRewritten], [100, 120, 240]);
  const undo = await call("undo", { changeId: moved.changeId });
  assert.deepEqual([undo.files.length, undo.fileCount], [100, 121]);
});

test("moves and renames reach a drawing's lists, also in a batch", async (t) => {
  const lists = (link, tag) => `${link} ${tag} ^aaaaaaaa\n\n## Element Links\nbbbbbbbb: ${link}\n\n`;
  const vault = makeVault(t, { ...KITCHEN, "Map.excalidraw.md": drawing(lists("[[Soup#Stock]]", "#dinner")) });
  const { call } = await connect(vault);
  const rename = (kind, from, to, path) => ({ tool: "obsidian_rename", arguments: { kind, from, to, path } });
  const { results } = await call("apply_batch", {
    operations: [
      { tool: "obsidian_move_path", arguments: { source: "Food/Soup.md", destination: "Broth.md" } },
      rename("heading", "Stock", "Base", "Broth.md"),
      rename("tag", "dinner", "supper"),
    ],
  });
  assert.equal(vault.read("Map.excalidraw.md"), drawing(lists("[[Broth#Base]]", "#supper")));
  assert.deepEqual(results[1], {
    occurrences: 4,
    referencesRewritten: 0,
    filesRewritten: 3,
    rewritten: [
      { path: "Broth.md", links: 1 },
      { path: "Map.excalidraw.md", links: 2 },
      { path: "Menu.md", links: 1 },
    ],
    previousSizeInBytes: 20,
    currentSizeInBytes: 19,
    hash: createHash("sha256").update(vault.read("Broth.md")).digest("hex"),
  });
});

test("get_links and check_vault", async (t) => {
  const vault = makeVault(t, { ...KITCHEN, "Torn.excalidraw.md": drawing("").replace('"elements":[]', '"elements":[') });
  const { call, refusal } = await connect(vault);
  const context = "[[Food/Soup#Stock]] and ![[pot.png]]";
  assert.deepEqual((await call("get_links", { path: "Menu.md" })).links, [
    { source: "Menu.md", target: "Food/Soup.md", text: "[[Food/Soup#Stock]]", subpath: "#Stock", line: 1, embed: false, context },
    { source: "Menu.md", target: "Food/pot.png", text: "![[pot.png]]", line: 1, embed: true, context },
    { source: "Menu.md", text: "[[Suop]]", line: 2, embed: false, context: "[[Suop]] #dinner" },
  ]);

  const checks = ["broken-drawing", "broken-link"];
  const first = await call("check_vault", { checks, limit: 1 });
  assert.deepEqual(first.counts, { "broken-link": 1, "broken-drawing": 1 });
  assert.deepEqual(first.findings, [
    { check: "broken-link", path: "Menu.md", line: 2, detail: "[[Suop]] leads to no file.", suggestion: "Food/Soup.md" },
  ]);
  const second = await call("check_vault", { checks, limit: 1, cursor: first.nextCursor });
  assert.deepEqual([second.findings[0].path, second.nextCursor], ["Torn.excalidraw.md", undefined]);
  assert.equal((await refusal("check_vault", { cursor: "later" })).reason, "invalid_arguments");
});

test("deletes say what went, and undo brings it back", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const before = vault.snapshot();
  const { call, refusal, questions } = await connect(vault, { env: { OBSIDIAN_ENABLE_DELETE: "true" }, answer: YES });
  for (const [tool, args, reason] of [
    ["delete_note", { target: "Food" }, "path_is_directory"],
    ["delete_note", { target: "food/soup.md" }, "note_missing"],
    ["delete_folder", { path: "Menu.md" }, "note_missing"],
    ["delete_folder", { path: "/" }, "invalid_path"],
    ["delete_folder", { path: "" }, "invalid_path"],
  ]) {
    assert.equal((await refusal(tool, args)).reason, reason, JSON.stringify(args));
  }
  assert.deepEqual(questions, []);

  const folder = await call("delete_folder", { path: "Food" });
  assert.deepEqual(withoutChangeId(folder), { path: "Food", deleted: true, method: "trash", linksBroken: 2, files: 2, bytes: 23 });
  assert.match(questions[0], /"Food".*2 files, 23 bytes.*2 links.*can be undone/);
  assert.equal(vault.read(".trash/Food/pot.png"), "pot");
  await call("undo", { changeId: folder.changeId });
  assert.deepEqual(vault.snapshot(), before);

  const note = await call("delete_note", { target: "Food/Soup.md", permanent: true });
  assert.deepEqual(
    [note.method, note.linksBroken, note.previousSizeInBytes, note.currentSizeInBytes],
    ["permanent", 1, 20, 0],
  );
  assert.deepEqual(Object.keys(vault.snapshot()), ["Food/pot.png", "Menu.md"]);
});

// A pending question holds the call open, so the cancellation is sure to arrive in time.
test("a call that the client cancels changes nothing, even if a yes follows", async (t) => {
  const vault = makeVault(t, KITCHEN);
  const before = vault.snapshot();
  const abort = new AbortController();
  const answer = async () => {
    abort.abort();
    await session.client.ping();
    return YES;
  };
  const session = await connect(vault, { env: { OBSIDIAN_ENABLE_DELETE: "true" }, answer });
  const operations = [
    { tool: "obsidian_move_path", arguments: { source: "Food", destination: "Kitchen" } },
    { tool: "obsidian_delete_note", arguments: { target: "Menu.md" } },
  ];
  await assert.rejects(session.result("apply_batch", { operations }, { signal: abort.signal }));
  assert.equal(session.questions.length, 1);
  assert.deepEqual((await session.call("get_history")).changes, []);
  await session.close();
  assert.deepEqual(vault.snapshot(), before);
});

test("undoing a move never takes another file that has the name by now", async (t) => {
  const vault = makeVault(t, { "Untitled.md": "first" });
  const { call } = await connect(vault);
  const { changeId } = await call("move_path", { source: "Untitled.md", destination: "Plan.md" });
  await call("move_path", { source: "Plan.md", destination: "Old/Plan.md" });
  vault.write("Plan.md", "second");
  await call("undo", { changeId });
  assert.deepEqual([vault.read("Untitled.md"), vault.read("Plan.md")], ["first", "second"]);
});

test("a note that moves into a denied folder takes its history along", async (t) => {
  const vault = makeVault(t);
  const { call } = await connect(vault);
  const { changeId } = await call("write_note", { target: "Inbox/Pay.md", content: "salary" });
  await call("move_path", { source: "Inbox/Pay.md", destination: "Private/Pay.md" });
  const scoped = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Private" } });
  assert.deepEqual((await scoped.call("get_history", {})).changes, []);
  for (const tool of ["get_history", "undo"]) assert.equal((await scoped.refusal(tool, { changeId })).reason, "change_missing");
  assert.match((await scoped.call("check_vault", {})).notice, /outside the read scope/);
});

test("a permanent delete spares an earlier namesake's history, and stops at what it cannot empty", async (t) => {
  const vault = makeVault(t, { "Draft.md": "kept", "Old/.cache/locked/file": "" });
  const { call, refusal } = await connect(vault, { env: { OBSIDIAN_ENABLE_DELETE: "true" }, answer: YES });
  const { changeId } = await call("append_to_note", { target: "Draft.md", content: "more" });
  await call("move_path", { source: "Draft.md", destination: "Keep.md" });
  await call("write_note", { target: "Draft.md", content: "gone" });
  await call("delete_note", { target: "Draft.md", permanent: true });
  assert.match((await call("get_history", { changeId })).changes[0].diff, /\+more/);

  fs.chmodSync(vault.file("Old/.cache/locked"), 0o555);
  const refused = await refusal("delete_folder", { path: "Old", permanent: true });
  fs.chmodSync(vault.file("Old/.cache/locked"), 0o755);
  assert.equal(refused.reason, "io_error");
  assert.deepEqual(Object.keys(vault.snapshot()), ["Keep.md", "Old/.cache/locked/file"]);
});

test("a move corrects a name's spelling, writes links as Obsidian does, and minds a final slash", async (t) => {
  const vault = makeVault(t, { "Cafe\u0301\u00a0notes.md": "![[img/9\u202fAM.png]]", "img/9\u202fAM.png": "" });
  const { call, refusal } = await connect(vault);
  await call("move_path", { source: "Caf\u00e9 notes.md", destination: "Caf\u00e9 notes.md" });
  await call("move_path", { source: "img", destination: "pics/" });
  assert.deepEqual(Object.keys(vault.snapshot()), ["Caf\u00e9 notes.md", "pics/9\u202fAM.png"]);
  assert.equal(vault.read("Caf\u00e9 notes.md"), "![[pics/9 AM.png]]");
  assert.match((await refusal("move_path", { source: "pics/9 AM.png", destination: "New/" })).hint, /"New\/9/);
});

test("a vault that is replaced by a copy is no longer written to", async (t) => {
  const vault = makeVault(t, { "Note.md": "" });
  const { refusal } = await connect(vault);
  fs.renameSync(vault.path, `${vault.path}.old`);
  fs.cpSync(`${vault.path}.old`, vault.path, { recursive: true });
  assert.match((await refusal("append_to_note", { target: "Note.md", content: "x" })).hint, /Restart/);
});
