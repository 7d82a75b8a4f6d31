// Profile `secondbrain`, with the official client.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import path from "node:path";
import { test } from "node:test";
import { connect, ERAS, textOf } from "./support/client.mjs";
import { seededBelow } from "./support/random.mjs";
import { makeVault, root, runProgram } from "./support/vault.mjs";

const SHED = "01_Projects/Tool-Shed/Tool-Shed.md";
const MATERIALS = "01_Projects/Tool-Shed/Materials.md";
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const paths = (items) => items.map((item) => item.path);

async function open(t, { files = path.join(root, "fixtures/brain"), args = [], ...options } = {}) {
  const vault = makeVault(t, files);
  const session = await connect(vault, { args: ["--profile", "secondbrain", ...args], ...options });
  const failure = async (tool, given) => {
    const reply = await session.result(tool, given);
    assert.ok(reply.isError, `${tool} succeeded`);
    return JSON.parse(textOf(reply));
  };
  // The day of the latest edit, so that a run across midnight still passes.
  const dayOf = (note) => /^updated: (\d{4}-\d\d-\d\d)/m.exec(vault.read(note))[1];
  return { vault, failure, dayOf, ...session };
}

for (const era of ERAS) {
  test(`search, batch read and related notes, ${era} era`, async (t) => {
    const { call } = await open(t, { era });
    const { total, results } = await call("search_knowledge", { query: "Tool Shed", limit: 2 });
    assert.equal(total, 2);
    assert.deepEqual([results[0].path, results[0].score], [SHED, 66]);
    assert.deepEqual(results[0].matches.map(({ field, term, weight }) => `${field} ${term} ${weight}`), [
      "title tool shed 20", "title tool 5", "title shed 5", "name tool shed 16", "name tool 4", "name shed 4",
      "alias shed 4", "content tool shed 6", "content tool 1", "content shed 1",
    ]);
    assert.deepEqual([results[1].path, results[1].score], ["01_Projects/Pond.md", 8]);
    assert.deepEqual(paths((await call("search_knowledge", { query: "САРАЯ" })).results), ["03_Resources/Крыша.md"]);
    assert.deepEqual(paths((await call("search_knowledge", { query: "燕尾榫" })).results), ["03_Resources/榫卯.md"]);
    assert.deepEqual(paths((await call("search_knowledge", { query: "larch", tags: ["woodwork"], type: "resource" })).results), [MATERIALS]);

    const batch = await call("read_notes_batch", { paths: ["the shed", "榫卯", "Nowhere", "03_Resources/Broken"], max_chars_per_note: 4 });
    assert.deepEqual(batch.notes.map((note) => [note.name, note.content, note.truncated]), [["Tool-Shed", "# Bu", true], ["榫卯", "# 榫卯", true], ["Broken", "Lins", true]]);
    assert.deepEqual([batch.total, batch.missing, batch.notes[2].frontmatter], [3, ["Nowhere"], {}]);

    const { related } = await call("find_related", { identifier: "Tool-Shed" });
    assert.deepEqual(related.map((note) => `${note.name}: ${note.relation}`), [
      "Home: frontmatter-related", "Крыша: wikilink", "榫卯: wikilink", "Materials: backlink", "2026-03-04: backlink",
      "Garden: shared-tags: garden, woodwork", "Pond: shared-tags: garden",
    ]);
  });

  test(`propose, an outside edit, a refused apply, propose again, apply, ${era} era`, async (t) => {
    const { vault, call, failure, dayOf } = await open(t, { era });
    const { hash } = await call("get_note_metadata", { identifier: MATERIALS });
    const edit = { path: MATERIALS, new_content: "# Materials\n\nДоски, 木料.\n\n- [ ] Order 40 larch boards" };
    const untouched = vault.snapshot();
    const proposal = await call("propose_note_update", { ...edit, expected_hash: hash });
    assert.equal(proposal.diff, " # Materials\n \n-Timber for [[The shed]].\n+Доски, 木料.\n \n - [ ] Order 40 larch boards");
    assert.deepEqual(vault.snapshot(), untouched);

    const outside = vault.read(MATERIALS).replace("tags: woodwork", "tags:   woodwork # mine").replaceAll("\n", "\r\n");
    vault.write(MATERIALS, outside);
    const before = vault.snapshot();
    assert.match((await failure("apply_note_update", { ...edit, expected_hash: hash, confirmed: true })).error, /^Hash mismatch/);
    const again = await call("propose_note_update", edit);
    assert.equal((await failure("apply_note_update", { ...edit, expected_hash: again.oldHash, confirmed: false })).reason, "confirmation_required");
    assert.equal((await failure("apply_note_update", { ...edit, expected_hash: "", confirmed: true })).reason, "invalid_arguments");
    assert.deepEqual(vault.snapshot(), before);

    const applied = await call("apply_note_update", { ...edit, expected_hash: again.oldHash, confirmed: true });
    const expected = `---\ntype: resource\nstatus: active\ntags:   woodwork # mine\nupdated: ${dayOf(MATERIALS)}\n---\n${edit.new_content}\n`.replaceAll("\n", "\r\n");
    assert.match(applied.backupPath, /^00_Meta\/AI-System\/backups\/\d{13}-01_Projects__Tool-Shed__Materials\.md$/);
    assert.deepEqual(vault.snapshot(), { ...before, [MATERIALS]: Buffer.from(expected), [applied.backupPath]: Buffer.from(outside) });
    assert.deepEqual([applied.newHash, again.newHash], [sha256(expected), sha256(expected)]);
    assert.equal((await call("search_knowledge", { query: "Timber" })).total, 0, "a backup is not searched");

    const [change] = JSON.parse(runProgram(vault, ["history", vault.path, "--json"]).stdout).changes;
    assert.equal(change.tool, "apply_note_update");
    assert.equal(runProgram(vault, ["undo", change.changeId, vault.path]).status, 0);
    assert.deepEqual(vault.snapshot(), before);
  });
}

test("projects, tasks, decisions and listings", async (t) => {
  const { vault, call, result } = await open(t);
  const context = await call("get_project_context", { project: "The Shed" });
  assert.deepEqual(context.relatedNotes.map((note) => note.name), ["Home", "Крыша", "榫卯"]);
  assert.deepEqual(context.openTasks, [
    { text: "Order 40 larch boards", completed: false, source: MATERIALS, line: 10 },
    { text: "Pour the pads", completed: false, source: SHED, line: 19 },
  ]);
  assert.deepEqual(context.decisions.map((decision) => decision.date), ["2026-02-20"]);
  assert.deepEqual((await call("get_project_context", { project: "Pond" })).openTasks.map((task) => task.text), ["Mark out the edge"]);
  assert.deepEqual((await call("extract_decisions")).decisions.map((decision) => decision.date), ["2026-02-20", "unknown"]);
  assert.equal((await call("extract_decisions", { area: "MONEY" })).decisions[0].preview, "# Pay in cash\n\nNo credit for hobbies.");
  assert.equal((await call("extract_tasks", { folder: "01_Projects/Tool-Shed", include_completed: true })).total, 3);
  assert.equal((await call("extract_tasks", { folder: "01_Projects/Tool" })).total, 0);
  assert.deepEqual((await call("list_projects", { status: "active" })).projects, [
    { path: SHED, name: "Tool-Shed", status: "active", deadline: "2026-06-01", tags: ["garden", "woodwork"] },
  ]);
  const listed = await call("list_notes", { type: "project", sort_by: "created", include_archived: false, offset: 1 });
  assert.deepEqual([listed.total, paths(listed.notes), listed.notes[0].hash], [2, ["01_Projects/Pond.md"], sha256(vault.read("01_Projects/Pond.md"))]);

  const { links, backlinks, title, lineCount } = await call("get_note_metadata", { identifier: SHED });
  assert.deepEqual([title, lineCount, links[2]], ["Build a tool shed", 13, { target: "榫卯", raw: "[[榫卯#种类|mortises]]", path: "03_Resources/榫卯.md" }]);
  assert.deepEqual(backlinks.map((link) => link.target), ["The shed", "Build a tool shed", "Tool-Shed"]);
  const health = await call("healthcheck");
  assert.deepEqual([health.totalNotes, health.projects, health.decisions, health.byType.unknown], [13, 1, 2, 2]);

  assert.match(textOf(await result("get_note", { identifier: "Nowhere" })), /^Note not found/);
  assert.match(textOf(await result("get_project_context", { project: "Nowhere" })), /^Project not found/);
  assert.match(textOf(await result("find_related", { identifier: "Nowhere" })), /^No related notes found/);
});

test("creating, appending and remembering", async (t) => {
  const files = { "Home.md": "---\ntype: moc\n---\n", "Log.md": "# A\none  \n\n\n## B\ntwo", "Bad.md": '---\na: "\n---\n' };
  const { vault, call, failure, dayOf } = await open(t, { files, args: ["--memory-folder", "Memory"] });
  const note = { path: "New/Idea.md", frontmatter: { type: "inbox", status: "active", related: ["[[Home]]"] }, content: "Text" };
  const rehearsed = await call("create_note", { ...note, dry_run: true });
  assert.deepEqual([rehearsed.wouldWrite, rehearsed.warnings, vault.exists("New")], [true, [], false]);
  await call("create_note", note);
  const day = dayOf(note.path);
  assert.equal(vault.read(note.path), `---\ntype: inbox\nstatus: active\nrelated:\n  - "[[Home]]"\ncreated: ${day}\nupdated: ${day}\ntags: []\naliases: []\n---\nText\n`);
  assert.equal(rehearsed.hash, sha256(vault.read(note.path)));
  assert.equal((await call("create_note", { ...note, path: "Lone.md", frontmatter: { ...note.frontmatter, related: ["[[Log]]"] } })).warnings.length, 1);

  await call("append_to_note", { path: "Log.md", content: "three", section: "A" });
  await call("append_to_note", { path: "Log.md", content: "four\n", section: "C" });
  assert.equal(vault.read("Log.md"), `---\nupdated: ${dayOf("Log.md")}\n---\n# A\none  \n\nthree\n\n## B\ntwo\n\n## C\n\nfour\n`);

  await call("add_agent_memory", { type: "mistake", content: "Guessed a size", source_path: "Log.md", tags: ["a", "b"] });
  const memory = await call("read_agent_memory", { files: ["role", "mistakes"] });
  assert.deepEqual(memory.files[0], { type: "role", path: "Memory/role.md", exists: false, content: "" });
  assert.equal(memory.files[1].content, `# Agent Mistakes\n\n## ${dayOf("Memory/mistakes.md")}\n\n- Guessed a size\n  - source: Log.md\n  - tags: a, b\n`);

  const before = vault.snapshot();
  for (const [tool, args, reason] of [
    ["create_note", note, "file_exists"],
    ["create_note", { ...note, path: "Two words.md" }, "path_forbidden"],
    ["create_note", { ...note, path: "Script.sh" }, "path_forbidden"],
    ["create_note", { ...note, path: "/Root.md" }, "path_traversal"],
    ["create_note", { ...note, path: "X.md", frontmatter: { ...note.frontmatter, related: [] } }, "frontmatter_invalid"],
    ["append_to_note", { path: "Bad.md", content: "x" }, "frontmatter_invalid"],
    ["append_to_note", { path: "Nowhere.md", content: "x" }, "note_missing"],
    ["append_to_note", { path: "Log.md", content: "x", expected_hash: "00" }, "hash_mismatch"],
  ]) {
    assert.equal((await failure(tool, args)).reason, reason, JSON.stringify(args));
  }
  assert.deepEqual(vault.snapshot(), before);
});

test("no tool shows an excluded folder", async (t) => {
  const { vault, tools, result } = await open(t);
  const hidden = "99_private/Diary.md";
  const calls = {
    healthcheck: [{}],
    search_knowledge: [{ query: "larch" }, { query: "secret" }],
    get_note: [{ identifier: "Diary" }, { identifier: hidden }, { identifier: "_attachments/Scan" }],
    list_notes: [{}, { folder: "99_Private" }],
    read_notes_batch: [{ paths: ["Diary", "Scan", hidden] }],
    get_note_metadata: [{ identifier: SHED }, { identifier: "Diary" }],
    validate_vault_path: [{ path: hidden, operation: "read" }],
    list_projects: [{}],
    get_project_context: [{ project: SHED }, { project: "Diary" }],
    find_related: [{ identifier: SHED }],
    extract_tasks: [{}],
    extract_decisions: [{}],
    create_note: [{ path: "MCP/New.md", frontmatter: { type: "a", status: "b", related: ["[[Home]]"] }, content: "" }],
    propose_note_update: [{ path: "99_Private/Diary.md", new_content: "" }],
    apply_note_update: [{ path: "99_Private/Diary.md", new_content: "", confirmed: true, expected_hash: sha256(vault.read("99_Private/Diary.md")) }],
    append_to_note: [{ path: "99_Private/Diary.md", content: "x" }],
    read_agent_memory: [{}],
    add_agent_memory: [{ type: "rule", content: "x", source_path: hidden }],
  };
  assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(calls).sort());
  const before = vault.snapshot();
  for (const [tool, each] of Object.entries(calls)) {
    for (const args of each) {
      const [asked, answer] = [args, await result(tool, args)].map((value) => JSON.stringify(value).toLowerCase());
      for (const word of ["secretword", "diary", "99_private", "_attachments"].filter((name) => !asked.includes(name))) {
        assert.ok(!answer.includes(word), `${tool} ${asked}: ${answer}`);
      }
    }
  }
  assert.deepEqual(vault.snapshot(), before);
});

test("ranking from the index equals ranking by a plain scan", async (t) => {
  const below = seededBelow(5);
  const WORDS = ["oak", "Oaken", "ash", "café", "cafe", "Дуб", "дубы", "木工", "工具", "nail", "x2"];
  const phrase = (most) => Array.from({ length: 1 + below(most) }, () => WORDS[below(WORDS.length)] + [" ", "-", "", ", ", "_"][below(5)]).join("").trim();
  const form = (text) => text.toLowerCase().replace(/[-_/|#:[\](),.\s]+/g, " ").trim();
  const notes = Array.from({ length: 150 }, (_, i) => ({ name: `${phrase(2)}${i}`, title: phrase(2), alias: phrase(2), content: phrase(8) }));
  const files = Object.fromEntries(notes.map((n) => [`${n.name}.md`, `---\ntitle: "${n.title}"\naliases: ["${n.alias}"]\n---\n${n.content}\n`]));
  const { call } = await open(t, { files });

  for (let round = 0; round < 80; round++) {
    const query = phrase(3);
    const words = form(query).split(" ");
    const earned = (text, whole, each) => whole * form(text).includes(form(query)) + (words.length > 1 ? each * [...new Set(words)].filter((word) => form(text).includes(word)).length : 0);
    const expected = notes
      .map((n) => [`${n.name}.md`, earned(n.title, 20, 5) + earned(n.name, 16, 4) + earned(n.alias, 18, 4) + earned(n.content, 6, 1)])
      .filter(([, score]) => score > 0)
      .sort((a, b) => b[1] - a[1] || Buffer.compare(Buffer.from(a[0]), Buffer.from(b[0])));
    const limit = 1 + below(50);
    const { results } = await call("search_knowledge", { query, limit });
    assert.deepEqual(results.map((hit) => [hit.path, hit.score]), expected.slice(0, limit), query);
  }
});

test("an excluded namesake, odd dates, odd sections and a missing or huge note mislead nobody", async (t) => {
  const files = {
    "x.md": "---\ncreated: <% now %>\n---\n[[Plan]]\n## Next\n",
    "01_Projects/A/Plan.md": "---\ncreated: 2025-01-01\n---\n",
    "99_Private/Plan.md": "",
    "big.md": "x".repeat(17 << 20),
  };
  const { vault, call, failure } = await open(t, { files });
  assert.deepEqual(paths((await call("find_related", { identifier: "x" })).related), ["01_Projects/A/Plan.md"]);
  assert.equal((await call("list_notes", { sort_by: "created" })).notes[0].name, "Plan");
  await call("append_to_note", { path: "x.md", section: "## Next", content: "more" });
  assert.match(vault.read("x.md"), /]]\n## Next\n\nmore\n$/);
  assert.match(JSON.stringify(await failure("append_to_note", { path: "My Note.md", content: "x" })), /Note not found/);
  assert.match(JSON.stringify(await failure("get_note_metadata", { identifier: "big" })), /limit_exceeded/);
  assert.match(JSON.stringify(await failure("add_agent_memory", { type: "rule", content: " " })), /blank/);
});
