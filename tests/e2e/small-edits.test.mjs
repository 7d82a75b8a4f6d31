// Edits that must not lose or misplace text, long notes in pages, and notes named as people do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const heading = (target) => ({ type: "heading", target });
const MARKER = /\[vaultcarver: text cut here; nextLine is \d+\..*\]$/;

async function serve(t, files, env = {}) {
  const vault = makeVault(t, files);
  return { vault, ...(await connect(vault, { env })) };
}

test("a lone carriage return ends a line", async (t) => {
  const { vault, call } = await serve(t, { "A.md": "# One\nbody\r## Two\rkeep\r# Three\rkeep\n", "B.md": "---\rtags: [a]\r---\rx\r- [ ] job\r" });
  await call("patch_note", { target: "A.md", section: heading("One"), operation: "replace", content: "new" });
  assert.equal(vault.read("A.md"), "# One\nnew\n# Three\rkeep\n");
  assert.equal((await call("manage_tasks", { operation: "list" })).tasks[0].line, 5);
  await call("manage_tags", { target: "B.md", operation: "add", tags: ["b"] });
  await call("replace_in_note", { target: "B.md", replacements: [{ search: "x\n", replace: "y\nz\n" }] });
  assert.equal(vault.read("B.md"), "---\rtags: [a, b]\r---\ry\rz\r- [ ] job\r");
});

for (const [why, before, args, after] of [
  ["a task that starts like another", "# A\n- [ ] Stretch calves\n", { section: heading("A"), content: "- [ ] Stretch" }, "# A\n- [ ] Stretch calves\n- [ ] Stretch\n"],
  ["a row stays in its table", "# A\n|a|\n|-|\n\n^t\n", { section: heading("A"), content: "|b|" }, "# A\n|a|\n|-|\n|b|\n\n^t\n"],
  ["so does one for the whole note", "|a|\n|-|\n\n", { content: "|b|" }, "|a|\n|-|\n|b|\n\n"],
  ["the final line break stays", "a\n", { content: "b" }, "a\nb\n"],
]) {
  test(`append: ${why}`, async (t) => {
    const { vault, call } = await serve(t, { "N.md": before });
    await call("append_to_note", { target: "N.md", ...args });
    assert.equal(vault.read("N.md"), after);
  });
}

test("a template and its content share one frontmatter", async (t) => {
  const { vault, call } = await serve(t, { "T.md": "---\ntags: [a]\nstate: new\n---\n# {{title}}\n" });
  await call("write_note", { target: "N.md", template: "T", content: "---\ntags: [b]\nstate: done\nby: me\n---\nText\n" });
  assert.equal(vault.read("N.md"), "---\ntags: [a, b]\nstate: done\nby: me\n---\n# N\nText\n");
});

test("an append to a section makes the periodic note first", async (t) => {
  const { vault, call, refusal } = await serve(t, { ".obsidian/daily-notes.json": '{"template":"T"}', "T.md": "## Log\n\n## Plan\n" });
  const target = { type: "periodic", period: "daily", date: "2025-03-09" };
  assert.equal((await refusal("append_to_note", { target, section: heading("Lgo"), content: "x" })).reason, "section_target_missing");
  const made = await call("append_to_note", { target, section: heading("Plan"), content: "Sow" });
  assert.deepEqual([made.created, made.previousSizeInBytes], [true, 0]);
  assert.equal(vault.read("2025-03-09.md"), "## Log\n\n## Plan\nSow\n");
});

test("folders named in NFD are found by their typed names", async (t) => {
  const { call } = await serve(t, { ["Café/N.md".normalize("NFD")]: "beans\n" });
  const path = { var: "path" };
  for (const args of [
    { mode: "text", query: "beans", pathPrefix: "Caf\u00e9/" },
    { mode: "jsonlogic", logic: { glob: ["Caf\u00e9/*", path] } },
    { mode: "jsonlogic", logic: { regexp: ["^Caf\u00e9/", path] } },
  ]) {
    assert.equal((await call("search_notes", args)).result.totalCount, 1, JSON.stringify(args));
  }
});

test("a long note comes in pages, and no page can be written back as the whole", async (t) => {
  const text = `# Log\n${Array.from({ length: 3000 }, (_, n) => `## Day ${n}\nRain and wind.\n`).join("")}${"x".repeat(60_000)}\nEnd`;
  const { vault, client, call, result, refusal } = await serve(t, { "Log.md": text });
  for (const [format, key] of [["content", "content"], ["full", "content"], ["section", "valueText"]]) {
    let joined = "";
    for (let place = {}; place; ) {
      const reply = await result("get_note", { target: "Log.md", format, section: heading("Log"), ...place });
      assert.ok(JSON.stringify(reply).length < 55_000);
      const { [key]: page, nextLine, nextColumn } = reply.structuredContent.result;
      assert.equal(MARKER.test(page), nextLine !== undefined);
      joined += page.replace(MARKER, "").slice(0, nextColumn ? -1 : undefined);
      place = nextLine && { startLine: nextLine, startColumn: nextColumn };
    }
    assert.equal(joined, text, format);
  }
  const headings = [];
  for (let startLine = 1; startLine; ) {
    const map = (await call("get_note", { target: "Log.md", format: "document-map", startLine })).result;
    assert.ok(map.headings.length < 3000);
    headings.push(...map.headings);
    startLine = map.nextLine;
  }
  assert.equal(headings.length, 3001);
  assert.match(JSON.parse((await client.readResource({ uri: "obsidian://vault/Log.md" })).contents[0].text).content, MARKER);
  assert.equal((await call("get_note", { target: "Log.md", maxChars: 1_000_000 })).result.content, text);

  const { content } = (await call("get_note", { target: "Log.md" })).result;
  for (const [tool, args] of [
    ["write_note", { target: "Log.md", overwrite: true, content }],
    ["write_note", { target: "Copy.md", content }],
    ["patch_note", { target: "Log.md", section: heading("Log"), operation: "replace", content }],
    ["apply_batch", { operations: [{ tool: "obsidian_append_to_note", arguments: { target: "Log.md", content } }] }],
  ]) {
    assert.equal((await refusal(tool, args)).reason, "conflict", tool);
  }
  assert.equal(vault.read("Log.md"), text);
});

test("huge properties are cut from a full read, which says so", async (t) => {
  const { call } = await serve(t, { "N.md": `---\nblob: ${"x".repeat(90_000)}\nstate: new\n---\n` });
  const { frontmatter, notice } = (await call("get_note", { target: "N.md", format: "full" })).result;
  assert.deepEqual(frontmatter, { state: "new" });
  assert.match(notice, /`frontmatter` shows 1 of 2/);
});

test("an edit that takes out what others link to says how many links broke", async (t) => {
  const { vault, call, refusal } = await serve(t, { "N.md": "# A\na ^i\n\n# B\n[[#A]]\n# C\n# D\n", "L.md": "[[N#A]] [[N#^i]] [[N#C]] [[N#D]] [[N#Gone]] [[N]]\n" });
  assert.equal((await refusal("patch_note", { target: "N.md", section: heading("A"), operation: "replace" })).reason, "invalid_arguments");
  assert.equal((await call("patch_note", { target: "N.md", section: heading("A"), operation: "delete" })).linksBroken, 3);
  assert.equal(vault.read("N.md"), "# B\n[[#A]]\n# C\n# D\n");
  assert.equal((await call("replace_in_note", { target: "N.md", replacements: [{ search: "# B", replace: "# E" }] })).linksBroken, undefined);
  assert.equal((await call("replace_in_note", { target: "N.md", replacements: [{ search: "C", replace: "F" }] })).linksBroken, 1);
  assert.equal((await call("write_note", { target: "N.md", overwrite: true, content: "x" })).linksBroken, 1);
});

test("a replacement with another count than expected changes nothing", async (t) => {
  const { vault, call, refusal } = await serve(t, { "N.md": "a a b\n" });
  const args = (expectCount) => ({ target: "N.md", replacements: [{ search: "b", replace: "c" }, { search: "a", replace: "d", expectCount }] });
  assert.equal((await refusal("replace_in_note", args(1))).reason, "conflict");
  assert.equal(vault.read("N.md"), "a a b\n");
  await call("replace_in_note", args(2));
  assert.equal(vault.read("N.md"), "d d c\n");
});

test("notes are named as people write them", async (t) => {
  const files = { "a/Plan.md": "p\n", "a/Twin.md": "", "b/Twin.md": "", "Private/Plan.md": "", "Private/Secret.md": "" };
  const { vault, call, refusal } = await serve(t, files, { OBSIDIAN_DENY_PATHS: "Private" });
  for (const target of ["[[Plan]]", "[[plan|the plan]]", "Plan", "Plan.md", "a/Plan"]) {
    assert.equal((await call("get_note", { target })).result.path, "a/Plan.md", target);
  }
  assert.equal((await call("get_links", { path: "Plan" })).path, "a/Plan.md");
  assert.deepEqual((await refusal("get_note", { target: "[[Twin]]" })).matches, ["a/Twin.md", "b/Twin.md"]);
  assert.equal((await refusal("get_note", { target: "[[Secret]]" })).reason, "note_missing");
  assert.equal((await refusal("write_note", { target: "[[Plan#Part]]", overwrite: true, content: "" })).reason, "invalid_arguments");
  assert.equal((await refusal("move_path", { source: "Plan.md", destination: "X.md" })).reason, "note_missing");
  await call("append_to_note", { target: "[[Plan]]", content: "q" });
  await call("move_path", { source: "[[Plan]]", destination: "c/Plan.md" });
  assert.equal(vault.read("c/Plan.md"), "p\nq\n");
});
