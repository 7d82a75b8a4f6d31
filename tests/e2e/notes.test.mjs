// The note tools as a client sees them: results, errors and the files that they leave.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { connect, textOf } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const PLAN = "---\ntags: [garden]\nsown: 2025-04-01\n---\n# Plan\n[b](Beds%20A.md#x) [[Beds A#North|n]] [[Gone]] #todo\n## Soil\nClay ^soil\n";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const heading = (target) => ({ type: "heading", target });

async function serve(t, files, env = {}) {
  const vault = makeVault(t, files);
  return { vault, ...(await connect(vault, { env })) };
}

test("get_note gives each format", async (t) => {
  const { call, result, refusal } = await serve(t, { "Plan.md": PLAN, "Beds A.md": "[[Plan]]\n" });
  const get = async (format, more) => (await call("get_note", { target: "Plan.md", format, ...more })).result;
  const hash = createHash("sha256").update(PLAN).digest("hex");
  assert.deepEqual(await get("content"), { format: "content", path: "Plan.md", hash, content: PLAN });
  assert.ok(textOf(await result("get_note", { target: "Plan.md", format: "content" })).endsWith(PLAN));

  const { stat, ...full } = await get("full", { includeLinks: true });
  assert.equal(stat.size, PLAN.length);
  assert.deepEqual(full, {
    format: "full", path: "Plan.md", hash, content: PLAN,
    frontmatter: { tags: ["garden"], sown: "2025-04-01" },
    tags: ["garden", "todo"],
    outgoingLinks: [
      { target: "Beds A", type: "wikilink" },
      { target: "Gone", type: "wikilink" },
      { target: "Beds%20A.md#x", type: "markdown" },
    ],
    links: ["Beds A.md"], backlinks: ["Beds A.md"], unresolvedLinks: ["Gone"],
  });

  const map = await get("document-map");
  assert.deepEqual([map.headings, map.blocks, map.frontmatterFields], [["Plan", "Plan::Soil"], ["soil"], ["tags", "sown"]]);
  assert.equal((await get("section", { section: heading("Soil") })).valueText, "## Soil\nClay ^soil");
  assert.deepEqual((await get("section", { section: { type: "frontmatter", target: "tags" } })).valueJson, ["garden"]);
  assert.equal((await refusal("get_note", { target: "Plan.md", format: "section" })).reason, "section_required");
});

test("reading in parts gives the whole note, in whole lines", async (t) => {
  const { call } = await serve(t, { "Plan.md": PLAN });
  const parts = [];
  for (let startLine = 1; startLine; ) {
    const { result } = await call("get_note", { target: "Plan.md", format: "content", startLine, maxChars: 20 });
    parts.push(result.content);
    startLine = result.nextLine;
  }
  assert.equal(parts.join(""), PLAN);
  assert.equal(parts[0], "---\ntags: [garden]\n");
});

test("errors say how to put the call right, and name nothing hidden", async (t) => {
  const files = { "a/Plan.md": "# N\n## Soil\n# S\n## Soil\n", "a/Twin.md": "", "a/TWIN.md": "", "secret/Diary.md": "" };
  const { call, refusal } = await serve(t, files, { OBSIDIAN_DENY_PATHS: "secret" });
  const miss = (target) => refusal("get_note", { target, format: "content" });
  assert.equal((await call("get_note", { target: "a/plan.md", format: "content" })).result.path, "a/Plan.md");
  for (const wrong of ["a/Plan.txt", "b/Plan.md", "a/Paln.md"]) {
    assert.deepEqual((await miss(wrong)).suggestions, ["a/Plan.md"], wrong);
  }
  assert.deepEqual((await miss("a/twin.md")).matches, ["a/TWIN.md", "a/Twin.md"]);
  assert.equal((await miss("Diary.md")).suggestions, undefined);
  assert.equal((await miss("a")).reason, "path_is_directory");
  assert.equal((await miss({ type: "path" })).reason, "invalid_arguments");
  assert.equal((await miss({ type: "active" })).reason, "obsidian_unreachable");

  const patch = (target, name) => refusal("patch_note", { target, section: heading(name), operation: "append", content: "x" });
  assert.equal((await patch("a/plan.md", "N")).reason, "note_missing");
  assert.deepEqual((await patch("a/Plan.md", "Soil")).candidates, ["N::Soil", "S::Soil"]);
  const typo = await patch("a/Plan.md", "soil");
  assert.deepEqual([typo.reason, typo.path, typo.suggestions], ["section_target_missing", "a/Plan.md", ["N::Soil", "S::Soil"]]);
});

test("list_notes walks, filters and stops", async (t) => {
  const { vault, call, refusal } = await serve(t, { "b.md": "", "a/x.PNG": "", "a/deep/y.md": "", "Z.md": "", ".git/z": "" });
  fs.mkdirSync(vault.file("empty"));
  const list = async (args) => (await call("list_notes", args)).entries.map((entry) => entry.path + (entry.truncated ? "…" : ""));
  assert.deepEqual(await list({}), ["Z.md", "a", "a/deep…", "a/x.PNG", "b.md", "empty"]);
  assert.deepEqual(await list({ path: "a/", extension: "png" }), ["a/deep", "a/x.PNG"]);
  assert.deepEqual(await list({ nameRegex: "^[aby]", depth: 5 }), ["a", "b.md"]);
  assert.equal((await refusal("list_notes", { path: "nowhere" })).reason, "note_missing");
  for (let index = 0; index < 1001; index++) vault.write(`many/${index}.md`, "");
  const capped = await call("list_notes", { path: "many" });
  assert.deepEqual([capped.totals, capped.excluded.reason], [{ entries: 1000, files: 1000, directories: 0 }, "entry_cap"]);
});

test("writes report what they did", async (t) => {
  const { vault, call } = await serve(t, { "Plan.md": PLAN });
  const target = "Plan.md";
  const appended = await call("append_to_note", { target, section: heading("Soil"), content: "Sand\n" });
  assert.deepEqual([appended.sectionTarget, appended.currentSizeInBytes - appended.previousSizeInBytes], ["Plan::Soil", 6]);
  assert.equal(vault.read(target), `${PLAN}\nSand\n`);
  const tags = await call("manage_tags", { target, operation: "add", tags: ["#Garden", "new"] });
  assert.deepEqual([tags.result.applied, tags.result.skipped, tags.result.tags], [["new"], ["Garden"], ["garden", "new", "todo"]]);
  const set = await call("manage_frontmatter", { target, operation: "set", key: "sown", value: null });
  assert.deepEqual(set.result.frontmatter, { tags: ["garden", "new"], sown: null });
  const got = await call("manage_frontmatter", { target, operation: "get", key: "sown" });
  assert.deepEqual([got.result.exists, got.result.value], [true, null]);

  const before = vault.snapshot();
  const idle = await call("replace_in_note", { target, replacements: [{ search: "absent", replace: "x" }] });
  assert.deepEqual([idle.totalReplacements, idle.changeId], [0, undefined]);
  assert.deepEqual(vault.snapshot(), before);
});

test("periodic notes and templates follow the vault's settings", async (t) => {
  const { vault, call, refusal } = await serve(t, {
    ".obsidian/daily-notes.json": JSON.stringify({ folder: "Days", format: "YYYY/MM-DD", template: "Day" }),
    "Meta/Day.md": "# {{title}}, {{date:dddd}}\n[[{{yesterday}}]]",
    "Meta/Person.md": "---\nname: {{title}}\n---\n",
  });
  const day = { type: "periodic", period: "daily", date: "2025-03-09" };
  assert.equal((await refusal("get_note", { target: day, format: "content" })).reason, "periodic_not_found");
  assert.equal((await call("append_to_note", { target: day, content: "Rain" })).created, true);
  await call("append_to_note", { target: day, content: "Sun" });
  assert.equal(vault.read("Days/2025/03-09.md"), "# 03-09, Sunday\n[[2025/03-08]]\nRain\nSun");
  assert.equal((await call("write_note", { target: { ...day, period: "quarterly" }, content: "" })).path, "2025-Q1.md");
  assert.equal((await refusal("write_note", { target: { ...day, date: "2025-02-30" }, content: "" })).reason, "invalid_arguments");

  await call("write_note", { target: "Ada.md", template: "Meta/Person", content: "Hello" });
  assert.equal(vault.read("Ada.md"), "---\nname: Ada\n---\nHello\n");
  assert.equal((await refusal("write_note", { target: "Bo.md", template: "Nope", content: "" })).reason, "note_missing");

  const scoped = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Days" } });
  const denied = await scoped.refusal("get_note", { target: day, format: "content" });
  assert.equal(denied.reason, "path_forbidden");
  assert.doesNotMatch(JSON.stringify(denied), /03-09/);
});

test("manage_tasks lists what is due and ticks one off", async (t) => {
  const { vault, call, refusal } = await serve(t, {
    "a/One.md": "# Week\n- [ ] dig #work/out 📅 2025-03-01\n- [x] rest\n```\n- [ ] code\n```\n",
    "b/Two.md": "- [ ] sow [due:: 2025-03-05]\r\n- [ ] twin\r\n- [ ] twin\r\n",
  });
  const list = (args) => call("manage_tasks", { operation: "list", ...args });
  const texts = async (args) => (await list(args)).tasks.map((task) => task.text.slice(0, 4).trim());
  assert.deepEqual((await list({ tag: "#Work" })).tasks, [
    { path: "a/One.md", line: 2, text: "dig #work/out 📅 2025-03-01", mark: " ", due: "2025-03-01", tags: ["work/out"], heading: "Week" },
  ]);
  assert.deepEqual(await texts({ dueAfter: "2025-03-02", dueBefore: "2025-03-05" }), ["sow"]);
  assert.deepEqual(await texts({ path: "a", status: "all" }), ["dig", "rest"]);
  assert.deepEqual(await texts({ path: "a/One.md", status: "done" }), ["rest"]);

  const first = await list({ limit: 2 });
  assert.equal(first.totalCount, 4);
  const set = { operation: "set", path: "b/Two.md", line: 9, mark: "x" };
  assert.equal((await call("manage_tasks", { ...set, text: first.tasks[1].text })).line, 1);
  assert.equal(vault.read("b/Two.md"), "- [x] sow [due:: 2025-03-05]\r\n- [ ] twin\r\n- [ ] twin\r\n");
  assert.deepEqual(await texts({ limit: 2, cursor: first.nextCursor }), ["twin", "twin"]);
  assert.equal((await refusal("manage_tasks", { ...set, text: "twin" })).reason, "conflict");
  assert.equal((await refusal("manage_tasks", { operation: "list", cursor: "x" })).reason, "invalid_arguments");

  const readOnly = await connect(vault, { env: { OBSIDIAN_READ_ONLY: "true" } });
  assert.equal((await readOnly.call("manage_tasks", { operation: "list" })).totalCount, 3);
  assert.equal((await readOnly.refusal("manage_tasks", { ...set, line: 2, text: "twin" })).reason, "path_forbidden");
});

test("an attachment is saved where the vault keeps them, and can be looked at", async (t) => {
  const { call, result, refusal } = await serve(t, {
    ".obsidian/app.json": '{"attachmentFolderPath":"./files"}',
    "a/Note.md": "",
    "data.bin": Buffer.from([0, 255, 0, 1]),
  });
  const args = { name: "dot.png", base64: PIXEL, note: "a/Note.md" };
  const saved = await call("write_attachment", args);
  assert.deepEqual([saved.path, saved.embed], ["a/files/dot.png", "![[dot.png]]"]);
  assert.equal((await refusal("write_attachment", args)).reason, "file_exists");
  assert.equal((await refusal("write_attachment", { name: "b.png", base64: "*" })).reason, "invalid_arguments");
  const { content } = await result("get_note", { target: saved.path, format: "content" });
  assert.deepEqual(content.find((block) => block.type === "image"), { type: "image", mimeType: "image/png", data: PIXEL });
  const binary = await refusal("get_note", { target: "data.bin", format: "content" });
  assert.deepEqual([binary.reason, binary.type, binary.size], ["not_utf8", "bin", 4]);
});

test("an NFD name gets the same edit; Latin-1 and UTF-16 notes are never corrupted", async (t) => {
  const text = "# Café\nété\n";
  const decomposed = "Café.md".normalize("NFD");
  const { vault, call, refusal } = await serve(t, {
    [decomposed]: text,
    "Latin.md": Buffer.from(text, "latin1"),
    "Wide.md": Buffer.from(`\uFEFF${text}`, "utf16le"),
    "Bare.md": Buffer.from("# Plain\n", "utf16le"),
  });
  const expected = vault.snapshot();
  for (const target of ["Latin.md", "Wide.md"]) {
    const { result } = await call("get_note", { target, format: "content" });
    assert.equal(result.content, text);
    assert.match(result.notice, /UTF-8/);
  }
  for (const target of ["Latin.md", "Wide.md", "Bare.md"]) {
    assert.equal((await refusal("append_to_note", { target, content: "é" })).reason, "not_utf8");
    assert.equal((await refusal("replace_in_note", { target, replacements: [{ search: "t", replace: "é" }] })).reason, "not_utf8");
  }
  await call("append_to_note", { target: "Latin.md", content: "x" });
  await call("append_to_note", { target: "Café.md".normalize("NFC"), section: heading("Café"), content: "x" });
  expected["Latin.md"] = Buffer.from(`${text}x\n`, "latin1");
  expected[decomposed] = Buffer.from(`${text}x\n`);
  assert.deepEqual(vault.snapshot(), expected);
});

test("a note with only carriage returns has its lines, and can be converted", async (t) => {
  const { vault, call } = await serve(t, { "Old.md": "# A\rb\r" });
  assert.deepEqual((await call("get_note", { target: "Old.md", format: "document-map" })).result.headings, ["A"]);
  await call("replace_in_note", { target: "Old.md", replacements: [{ search: "\r", replace: "\n" }] });
  assert.equal(vault.read("Old.md"), "# A\nb\n");
});

test("notes made to exhaust the server get a clear answer", async (t) => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`);
  const { call, refusal } = await serve(t, {
    "Bomb.md": `---\na0: &a0 x\n${levels.join("")}---\n`,
    "Deep.md": `---\na: ${"[".repeat(100_000)}\n---\n`,
    "Nested.md": `${">".repeat(100_000)}\n\n${"[".repeat(100_000)}\n\n# End\n`,
    "Slow.md": `${"a".repeat(100)}!`,
    "Huge.md": Buffer.alloc(17 << 20, "a"),
  });
  for (const target of ["Bomb.md", "Deep.md", "Huge.md"]) {
    const refused = await refusal("manage_frontmatter", { target, operation: "set", key: "k", value: 1 });
    assert.equal(refused.reason, "limit_exceeded", target);
  }
  assert.deepEqual((await call("get_note", { target: "Nested.md", format: "document-map" })).result.headings, ["End"]);
  const replacements = [{ search: "(a|aa)+$", replace: "", useRegex: true }];
  assert.equal((await refusal("replace_in_note", { target: "Slow.md", replacements })).reason, "regex_unsafe");
});

test("an attachment folder outside the read scope is not named", async (t) => {
  const vault = makeVault(t, { ".obsidian/app.json": '{"attachmentFolderPath":"Private/Scans"}', "Public/a.md": "" });
  const { refusal } = await connect(vault, { env: { OBSIDIAN_READ_PATHS: "Public" } });
  const refused = await refusal("write_attachment", { name: "a.png", base64: PIXEL });
  assert.equal(refused.reason, "path_forbidden");
  assert.doesNotMatch(JSON.stringify(refused), /Private|Scans/);
});

test("no edit leaves a canvas that Obsidian cannot open", async (t) => {
  const vault = makeVault(t, { "Board.canvas": '{"nodes":[]}' });
  const { call, refusal } = await connect(vault);
  assert.equal((await refusal("append_to_note", { target: "Board.canvas", content: "x" })).reason, "patch_rejected");
  await call("replace_in_note", { target: "Board.canvas", replacements: [{ search: "nodes", replace: "edges" }] });
  assert.equal(vault.read("Board.canvas"), '{"edges":[]}');
});
