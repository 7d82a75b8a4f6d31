// Profile `notes`, with the official client.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect, ERAS, textOf } from "./support/client.mjs";
import { seededBelow } from "./support/random.mjs";
import { makeVault, root } from "./support/vault.mjs";

async function open(vault, options = {}) {
  const session = await connect(vault, { args: ["--profile", "notes"], ...options });
  const text = async (tool, args) => {
    const reply = await session.result(tool, args);
    assert.deepEqual([reply.isError, reply.structuredContent], [undefined, undefined], textOf(reply));
    return textOf(reply);
  };
  const resource = async (uri) => (await session.client.readResource({ uri })).contents[0].text;
  return { ...session, text, resource };
}

const daysAgo = (vault, name, days) => fs.utimesSync(vault.file(name), new Date(), new Date(Date.now() - days * 86_400_000));

for (const era of ERAS) {
  test(`the weekly review, ${era} era`, async (t) => {
    const vault = makeVault(t, path.join(root, "fixtures/brain"));
    const before = vault.snapshot();
    for (const name of Object.keys(before)) daysAgo(vault, name, 30);
    daysAgo(vault, "03_Resources/榫卯.md", 1);
    daysAgo(vault, "03_Resources/Крыша.md", 2);
    const { client, text, resource, tools } = await open(vault, { era });
    assert.ok(tools.length === 4 && tools.every((tool) => tool.annotations.readOnlyHint));

    const { messages } = await client.getPrompt({ name: "weekly-review", arguments: { topic: "燕尾榫" } });
    assert.match(messages[0].content.text, /list_recent with days=7[^]*"燕尾榫" and limit=8[^]*exactly 3 points/);
    assert.equal((await text("list_recent", { days: 7 })).replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME"),
      "2 notes modified in the last 7 days, of 15 in all.\n- 03_Resources/榫卯.md\n  TIME  ·  榫卯结构\n- 03_Resources/Крыша.md\n  TIME  ·  Односкатная крыша");
    assert.equal(await text("search_notes", { query: "燕尾榫", limit: 8 }),
      '1 note matched "燕尾榫"; 1 returned.\n\n### 03_Resources/榫卯.md  ·  榫卯结构\n[lines 10-12]\n   10 | ## 种类\n   11 | \n   12 | 直榫最容易加工，燕尾榫最牢固。');
    assert.match(await text("search_notes", { query: "СТЕНУ САРАЯ" }), /^1 note matched/);
    assert.match(await text("search_notes", { query: "zebra" }), /^No match .* 15 notes scanned/);
    assert.equal(await text("read_note", { path: " 03_Resources\\Крыша.md " }), vault.read("03_Resources/Крыша.md"));

    const index = JSON.parse(await resource("notes://index"));
    assert.deepEqual([index.count, index.truncated, index.notes[0].tags], [15, false, ["木工"]]);
    assert.equal(await resource(index.notes[0].uri), vault.read("03_Resources/榫卯.md"));
    assert.match(await text("notes_stats"), /\nNotes: 15\n[^]*\n {2}#garden {2}4\n[^]*\nNewest: 03_Resources\/榫卯\.md/);
    assert.deepEqual(vault.snapshot(), before);
  });
}

test("files as people save them, and paths that are refused", async (t) => {
  const vault = makeVault(t, {
    "old.MD": Buffer.from("2320b1cabcc70ad6d0cec420230ad0b4", "hex"), // GB18030
    "long.markdown": "\uFEFFFirst words\r\n#tag 中文\r\n",
    "node_modules/readme.md": "中文",
    ".hidden.md": "中文",
    "data.txt": "中文",
  });
  fs.writeFileSync(path.join(vault.scratch, "out.md"), "中文");
  fs.symlinkSync(path.join(vault.scratch, "out.md"), vault.file("link.md"));
  daysAgo(vault, "old.MD", 1);
  const { client, text, result } = await open(vault);
  assert.deepEqual((await text("search_notes", { query: "中文", limit: 99 })).match(/^### .*/gm), ["### long.markdown  ·  First words", "### old.MD  ·  笔记"]);
  assert.equal(await text("read_note", { path: "./old.MD" }), "# 笔记\n中文 #\n写");
  assert.match(await text("notes_stats"), /\nNotes: 2\n.*: 10\nTags: 1\n[^]*Untagged notes: 1\n/);
  for (const given of ["", "a\0.md", "/etc/x.md", "C:x.md", "\\\\host\\x.md", "../out.md", "link.md", "data.txt", "gone.md", ".hidden.md", "node_modules/readme.md"]) {
    assert.ok((await result("read_note", { path: given })).isError, given);
  }
  assert.ok((await result("search_notes", { query: " " })).isError);
  await assert.rejects(client.readResource({ uri: "notes://note/gone.md" }), { code: -32602 });
});

test("no reply passes its budget or is cut inside a character, and no file changes", async (t) => {
  const below = seededBelow(11);
  const PIECES = ["word ", "слово ", "木工", "😀", "e\u0301", "\n", "\n", "\r\n", " #tag😀 "];
  const random = (most) => Array.from({ length: below(most) }, () => PIECES[below(PIECES.length)]).join("");
  const files = Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`${"😀名".repeat(1 + below(20))}${i}.md`, `#t${"😀".repeat(below(300))}${i} ${random(i % 10 ? 60 : 9000)}`]));
  const vault = makeVault(t, files);
  const before = vault.snapshot();
  let cuts = 0;
  const check = (reply, budget) => {
    assert.ok([...reply].length <= budget, `${[...reply].length} of ${budget}`);
    assert.ok(reply.isWellFormed() && !reply.includes("\uFFFD"));
    if (/\[已截断[^\]]*]$/.test(reply)) cuts++;
  };

  for (const budget of [1, 5, 40, 130, 170, 600, 8000]) {
    const { text, resource } = await open(vault, { env: { NOTES_MCP_MAX_NOTE_CHARS: `${budget}`, NOTES_MCP_SEARCH_BUDGET: `${budget}` } });
    for (const [name, whole] of Object.entries(files).slice(0, 21)) {
      const reply = await text("read_note", { path: name });
      check(reply, budget);
      if ([...whole].length <= budget) assert.equal(reply, whole);
      else if (budget >= 5) assert.ok(whole.startsWith(/^([^]*?)(\n\n)?\[已截断[^\]]*]$/.exec(reply)[1]));
    }
    for (const query of ["word", "😀", "木工 ", "absent"]) {
      const reply = await text("search_notes", { query, limit: 1 + below(20) });
      check(reply, budget);
      if (budget >= 600 && query !== "absent") assert.match(reply, /\n### /);
    }
    check(await text("list_recent"), 4000);
    check(await text("notes_stats"), 3000);
    const index = await resource("notes://index");
    check(index, 8000);
    assert.ok(JSON.parse(index).truncated && JSON.parse(index).hint);
  }
  assert.ok(cuts > 50, `only ${cuts} replies were cut`);
  assert.deepEqual(vault.snapshot(), before);
});

test("a very long line does not hide the match", async (t) => {
  const padding = "pad ".repeat(3000);
  const { text } = await open(makeVault(t, { "Below.md": `${padding}\nneedle one\n`, "Within.md": `${padding}needle two\n` }));
  const reply = await text("search_notes", { query: "needle" });
  for (const line of ["needle one", "needle two"]) assert.ok(reply.includes(line), line);
});

test("a search numbers the lines alike whatever ends them", async (t) => {
  const replies = [];
  for (const end of ["\n", "\r\n", "\r"]) {
    const vault = makeVault(t, { "A.md": ["# Beds", "", "one", "two", "three", "kale here", "four", ""].join(end) });
    fs.utimesSync(vault.file("A.md"), 1e9, 1e9);
    replies.push(await (await open(vault)).text("search_notes", { query: "kale" }));
  }
  assert.match(replies[0], /6.*kale here/);
  assert.deepEqual(replies, Array(3).fill(replies[0]));
});
