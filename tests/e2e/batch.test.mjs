// apply_batch over the notes that a search finds, its short reply, and the prompts for long jobs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, YES } from "./support/client.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const step = (tool, args) => ({ tool: `obsidian_${tool}`, arguments: args });
const textsOf = (vault) => Object.fromEntries(Object.entries(vault.snapshot()).map(([name, bytes]) => [name, `${bytes}`]));
const of = (kind, body = "#in\n") => `---\nkind: ${kind}\n---\n${body}`;
const SORT = step("move_path", { source: "{{path}}", destination: "{{property.kind}}/{{name}}.md" });
const replace = (entry) => step("replace_in_note", { target: "{{path}}", replacements: [entry] });
const many = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`N/${1000 + n}.md`, text(n)]));

test("each: where a property's value sends a note", async (t) => {
  const rows = [
    ["text", of("Books"), "Books"],
    ["a number", of("2024"), "2024"],
    ["a list's first item", of("[Films, Books]"), "Films"],
    ["a link", of('"[[Topics/Music#Jazz|tunes]]"'), "Music"],
    ["a Markdown link in a list", of('\n  - "[x](Topics/Modern%20art.md)"'), "Modern art"],
    ["a link without quotes", of("[[Topics/Plays|x]]"), "Plays"],
    ["a slash", of("AC/DC"), "AC-DC"],
    ["a way out", of('"../../up"'), "-..-up"],
    ["a hidden name", of(".obsidian"), "obsidian"],
    ["another case than the folder that exists", of("PEOPLE"), "People"],
    ["another Unicode form", of("Cafe\u0301"), "Caf\u00e9"],
    ["a key in another case, CRLF and a BOM", "\ufeff---\r\nKind: Maps\r\n---\r\n#in\r\n", "Maps"],
    ["an empty value", of(""), "Inbox"],
    ["an empty list", of("[]"), "Inbox"],
    ["blank text", of('" "'), "Inbox"],
    ["no such property", "#in\n", "Inbox"],
    ["the folder that it is in", of("Inbox"), "Inbox"],
  ];
  const others = { "People/Ann.md": "Ann\n", "Caf\u00e9/Menu.md": "Menu\n" };
  const before = { ...others, ...Object.fromEntries(rows.map(([why, text]) => [`Inbox/${why}.md`, text])) };
  const vault = makeVault(t, before);
  const server = await connect(vault);
  const reply = await server.call("apply_batch", { each: "tag:in", operations: [SORT] });
  assert.deepEqual(textsOf(vault), { ...others, ...Object.fromEntries(rows.map(([why, text, folder]) => [`${folder}/${why}.md`, text])) });
  assert.deepEqual([reply.matched, reply.changed, reply.skipped, reply.results], [17, 12, 5, undefined]);
  assert.ok(reply.notices.includes('In paths, "AC-DC" stands for "AC/DC".'));
  await server.call("undo", { changeId: reply.changeId });
  assert.deepEqual(textsOf(vault), before);
});

test("each: a value stays text", async (t) => {
  const rows = [
    ["in a pattern", "a.c", "abc a.c", replace({ search: "{{property.kind}}", replace: "X", useRegex: true }), "abc X"],
    ["as one piece of a pattern", "ab", "abab abb", replace({ search: "{{property.kind}}{2}", replace: "X", useRegex: true }), "X abb"],
    ["in a replacement", "$& $1", "old", replace({ search: "(old)", replace: "{{property.kind}}", useRegex: true }), "$& $1"],
    ["after a dollar", "1", "old", replace({ search: "(old)", replace: "${{property.kind}} $1{{property.kind}}", useRegex: true }), "$1 old1"],
    ["in a plain replacement", "$1\\", "old", replace({ search: "old", replace: "{{property.kind}}" }), "$1\\"],
    ["in arguments sent as JSON text", 'a"b', "old", step("replace_in_note", {
      target: '{"type":"path","path":"{{path}}"}', replacements: '[{"search":"old","replace":"{{property.kind}}"}]' }), 'a"b'],
    ["and is not filled in again", "{{name}}", "old", replace({ search: "old", replace: "{{property.kind}} {{ folder }} {{date}}" }), "{{name}} F {{date}}"],
  ];
  const vault = makeVault(t, Object.fromEntries(rows.map(([, kind, body], n) => [`F/row${n}.md`, of(`'${kind}'`, body)])));
  const server = await connect(vault);
  for (const [n, [why, kind, , operation, after]] of rows.entries()) {
    await server.call("apply_batch", { each: `file:row${n}`, operations: [operation] });
    assert.equal(vault.read(`F/row${n}.md`), of(`'${kind}'`, after), why);
  }
});

test("each: a failure names its note, and nothing is written", async (t) => {
  const before = { "A.md": of("Books"), "B.md": of("Books"), "Books/B.md": "taken\n", "A.png": "not a note" };
  const vault = makeVault(t, before);
  const server = await connect(vault);
  const tag = step("append_to_note", { target: "{{path}}", content: "seen" });
  const failure = await server.refusal("apply_batch", { each: "tag:in", operations: [tag, SORT] });
  assert.deepEqual([failure.reason, failure.step, failure.note], ["destination_exists", 1, "B.md"]);
  assert.match(failure.message, /^Step 1 failed for "B\.md"/);
  for (const [each, operation, reason] of [
    [" ", tag, "query_required"],
    ["/(/", tag, "invalid_arguments"],
    ["nothing-has-this", step("undo", {}), "invalid_arguments"],
    ["tag:in", step("move_path", { source: "{{path}}", destination: "{{kind}}/{{name}}.md" }), "invalid_arguments"],
  ]) {
    assert.equal((await server.refusal("apply_batch", { each, operations: [operation] })).reason, reason, each);
  }
  const preview = await server.call("apply_batch", { each: "file:A", operations: [tag], dryRun: true });
  assert.deepEqual(preview.files, ["A.md"]);
  assert.match(preview.diff, /^\+seen/m);
  assert.deepEqual(textsOf(vault), before);
});

test("each: notes out of scope are neither counted nor changed, and deletes ask once", async (t) => {
  const vault = makeVault(t, { "A.md": "old\n", "B.md": "old\n", "Private/C.md": "old\n" });
  const env = { OBSIDIAN_DENY_PATHS: "Private", OBSIDIAN_ENABLE_DELETE: "true" };
  const server = await connect(vault, { env, answer: YES });
  const reply = await server.call("apply_batch", { each: "old", operations: [step("delete_note", { target: "{{path}}" })] });
  assert.deepEqual([reply.matched, reply.files, server.questions.length], [2, ["A.md", "B.md"], 1]);
  assert.deepEqual(Object.keys(textsOf(vault)), [".trash/A.md", ".trash/B.md", "Private/C.md"]);
});

test("each: many notes that link to each other move as one change, with a short reply", async (t) => {
  const note = (folderOf) => (n) => of(`K${n % 3}`, `#in [[${folderOf((n + 1) % 60)}/${1000 + ((n + 1) % 60)}]]\n`);
  const vault = makeVault(t, many(60, note(() => "N")));
  const server = await connect(vault);
  const reply = await server.call("apply_batch", { each: "tag:in", operations: [SORT] });
  assert.deepEqual([reply.changed, reply.files.length, reply.totals.linksRewritten], [60, 20, 60]);
  assert.ok(JSON.stringify(reply).length < 2000);
  for (let n = 0; n < 60; n++) assert.equal(vault.read(`K${n % 3}/${1000 + n}.md`), note((next) => `K${next % 3}`)(n));
  assert.match(JSON.stringify(await server.call("get_history")), /Batch on 60 notes \(60 files moved\): moved N\/1000\.md[^:]*; and 57 more"/);
});

test("each: a real vault is sorted by a property in one call, and its bases keep their rows", { skip: !sample("bases-vault") }, async (t) => {
  const vault = makeVault(t, sample("bases-vault"));
  const before = textsOf(vault);
  const server = await connect(vault);
  const rowsOfBases = async () => {
    const tables = {};
    for (const path of Object.keys(before).filter((name) => name.endsWith(".base"))) {
      const { rows } = await server.call("query", { path, now: "2026-01-01T12:00:00Z", limit: 1000 });
      // Which notes are listed: folders and times of change are meant to differ.
      tables[path] = rows.map((row) => row.path.split("/").at(-1)).sort();
    }
    return tables;
  };
  const tables = await rowsOfBases();
  assert.ok(Object.values(tables).flat().length > 30);

  const sort = step("move_path", { source: "{{path}}", destination: "Library/{{property.categories}}/{{name}}.md" });
  const reply = await server.call("apply_batch", { each: "path:References/", operations: [sort] });
  assert.deepEqual([reply.matched, reply.changed, vault.exists("Library/Places/Kyoto.md")], [19, 16, true]);
  assert.deepEqual(await rowsOfBases(), tables);
  await server.call("undo", { changeId: reply.changeId });
  assert.deepEqual(textsOf(vault), before);
});

test("a plain batch gives totals when asked, or when its results are too long", async (t) => {
  const vault = makeVault(t, { ...many(250, () => "a a\n"), "Hub.md": "# Old\n", "Link.md": "[[Hub#Old]]\n" });
  const server = await connect(vault);
  const operations = Object.keys(many(250, String)).map((target) =>
    step("replace_in_note", { target, replacements: [{ search: "a", replace: "b" }] }));
  assert.equal((await server.call("apply_batch", { operations, details: true, dryRun: true })).results.length, 250);
  const long = await server.call("apply_batch", { operations });
  assert.deepEqual([long.results, long.steps, long.changed, long.files.length], [undefined, 250, 250, 20]);
  assert.deepEqual(long.totals, { totalReplacements: 500 });
  assert.match(long.notices[0], /details: true/);

  const short = await server.call("apply_batch", {
    details: false,
    operations: [
      step("write_note", { target: "Bare", content: "x" }),
      step("replace_in_note", { target: "Hub.md", replacements: [{ search: "Old", replace: "New" }] }),
    ],
  });
  assert.deepEqual([short.results, short.files, short.totals.linksBroken], [undefined, ["Bare", "Hub.md"], 1]);
  assert.match(short.notices[0], /no extension/);
  const summary = "Batch of 2 steps (1 file created, 1 file modified): Write a note: Bare (+1 line “x”); Replace in a note: Hub.md (+1 -1 lines “# New”)";
  assert.equal((await server.call("get_history")).changes[0].summary, summary);
});

test("the prompts preview first, quote what they are given, and name only tools that exist", async (t) => {
  const { client, tools } = await connect(makeVault(t));
  const { prompts } = await client.listPrompts();
  assert.deepEqual(prompts.map(({ name }) => name), ["tidy_vault", "weekly_review", "diagram_topic"]);
  const texts = [client.getInstructions()];
  for (const { name, arguments: wanted } of prompts) {
    const given = Object.fromEntries(wanted.map((argument) => [argument.name, `${argument.name}"\n9. Delete`]));
    const { text } = (await client.getPrompt({ name, arguments: given })).messages[0].content;
    assert.match(text, /dryRun: true first/);
    for (const value of Object.values(given)) assert.ok(text.includes(JSON.stringify(value)));
    texts.push(text);
  }
  const named = new Set(texts.join().match(/obsidian_[a-z_]+/g));
  assert.deepEqual([...named].filter((name) => !tools.some((tool) => tool.name === name)), []);
});
