// search_notes and list_tags, as a client meets them.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { once } from "node:events";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault, readTree, sample } from "./support/vault.mjs";

const NOTES = {
  "Projects/Garden.md": "---\nstatus: active\nsize: 12\ntags: [home/garden]\n---\n😀 Plant the roses. [[Shed]] [[Nowhere]] #todo\n",
  "Projects/Shed.md": "---\nstatus: done\n---\nRoses climb it; more roses in May. #todo #Home\n",
  "Private/Diary.md": "roses #secret [[Shed]]\n",
};

const namesOf = ({ result }) => result.hits.map((hit) => hit.filename);

async function allPages(session, args) {
  const pages = [];
  let cursor;
  do {
    const { result } = await session.call("search_notes", { ...args, cursor });
    pages.push(result);
    cursor = result.nextCursor;
  } while (cursor);
  return pages;
}

test("each mode answers in its own shape", async (t) => {
  const session = await connect(makeVault(t, NOTES));
  const search = (args) => session.call("search_notes", args);

  assert.deepEqual(await search({ mode: "text", query: "ROSES", pathPrefix: "Projects/", contextLength: 4, maxMatchesPerHit: 1 }), {
    result: {
      mode: "text",
      hits: [
        {
          filename: "Projects/Shed.md",
          matches: [{ context: "---\nRoses cli", match: { start: 21, end: 26, contextStart: 4, contextEnd: 9 } }],
          truncated: true,
          totalMatches: 2,
        },
        {
          filename: "Projects/Garden.md",
          matches: [{ context: "the roses. [[", match: { start: 65, end: 70, contextStart: 4, contextEnd: 9 } }],
        },
      ],
      totalCount: 2,
    },
    effectiveQuery: "ROSES",
  });

  const ranked = await search({ mode: "omnisearch", query: "plnat", contextLength: 4 });
  const [{ score, ...hit }] = ranked.result.hits;
  assert.ok(score > 0);
  assert.equal(ranked.result.truncated, false);
  assert.deepEqual(hit, {
    filename: "Projects/Garden.md",
    basename: "Garden",
    foundWords: ["plant"],
    matches: [{ match: "Plant", offset: 55 }],
    excerpt: "😀 <mark>Plant</mark> the",
  });

  const byProperty = await search({ mode: "query", query: "[status:done]", contextLength: 1 });
  assert.deepEqual(byProperty.result.hits.map((found) => found.matches[0].context), ["\nstatus: done\n"]);

  const members = ["frontmatter.size", "tags", "links", "backlinks", "unresolvedLinks", "stat.size"].map((name) => ({ var: name }));
  const logic = { and: [{ glob: ["Projects/*", { var: "path" }] }, { regexp: ["[Rr]oses", { var: "content" }] }, members] };
  const size = (name) => Buffer.byteLength(NOTES[name]);
  assert.deepEqual((await search({ mode: "jsonlogic", logic })).result.hits, [
    { filename: "Projects/Garden.md", result: [12, ["home/garden", "todo"], ["Projects/Shed.md"], [], ["Nowhere"], size("Projects/Garden.md")] },
    { filename: "Projects/Shed.md", result: [null, ["todo", "Home"], [], ["Private/Diary.md", "Projects/Garden.md"], [], size("Projects/Shed.md")] },
  ]);
  assert.equal((await search({ mode: "jsonlogic", logic: { var: "frontmatter" } })).result.totalCount, 2);
  assert.match((await search({ mode: "text", query: "tulips" })).notice, /No note matches/);
});

test("bad searches are refused with their cause", async (t) => {
  const session = await connect(makeVault(t, { ...NOTES, "Big.md": "needle, and hay. ".repeat(60_000) }));
  const { result } = await session.call("search_notes", { mode: "text", query: "roses", limit: 1 });
  for (const [args, expected] of [
    [{ mode: "text", query: " " }, { reason: "query_required" }],
    [{ mode: "omnisearch" }, { reason: "query_required" }],
    [{ mode: "jsonlogic" }, { reason: "logic_required" }],
    [{ mode: "jsonlogic", logic: { and: [{ like: [] }] } }, { reason: "logic_invalid", at: "/and/0/like" }],
    [{ mode: "query", query: "a (b" }, { reason: "invalid_arguments", position: 3 }],
    [{ mode: "query", query: "a", pathPrefix: "x" }, { reason: "path_prefix_invalid_mode" }],
    [{ mode: "text", query: "a ".repeat(2000) }, { reason: "limit_exceeded" }],
    [{ mode: "text", query: "shed", cursor: result.nextCursor }, { reason: "invalid_arguments", argument: "cursor" }],
    [{ mode: "text", query: "needle", contextLength: 1e6 }, { reason: "context_length_too_large", contextLength: 1e6 }],
  ]) {
    const error = await session.refusal("search_notes", args);
    assert.deepEqual(error, { ...error, ...expected });
  }
});

test("pages are bounded, and editing one page's notes skips none on the next", async (t) => {
  const names = Array.from({ length: 60 }, (_, number) => `${100 + number}.md`);
  const vault = makeVault(t, Object.fromEntries(names.map((name) => [name, `${"hay ".repeat(40)}needle `.repeat(5)])));
  const session = await connect(vault);
  for (const args of [
    { mode: "text", query: "needle" },
    { mode: "query", query: "/needle/" },
    { mode: "omnisearch", query: "needle" },
    { mode: "jsonlogic", logic: { var: "content" } },
  ]) {
    const pages = await allPages(session, args);
    assert.deepEqual(pages.flatMap((result) => namesOf({ result })), names);
    for (const page of pages) {
      assert.equal(page.totalCount, names.length);
      assert.ok(JSON.stringify(page.hits.slice(0, -1)).length <= 24_001);
    }
  }

  const search = (cursor) => session.call("search_notes", { mode: "text", query: "needle", limit: 3, cursor });
  const first = await search();
  for (const name of namesOf(first)) vault.write(name, "done");
  assert.deepEqual(namesOf(await search(first.result.nextCursor)), names.slice(3, 6));
});

for (const mode of ["auto", "sweep"]) {
  test(`the very next call finds what was saved from outside (${mode})`, async (t) => {
    const vault = makeVault(t, NOTES);
    const session = await connect(vault, { args: ["--watch-mode", mode] });
    const find = async (query) => namesOf(await session.call("search_notes", { mode: "text", query }));
    for (let turn = 10; turn < 30; turn++) {
      vault.write("Projects/Shed.md", `word${turn}`);
      vault.write(`New${turn}/deep/a.md`, `word${turn}`);
      assert.deepEqual(await find(`word${turn}`), [`New${turn}/deep/a.md`, "Projects/Shed.md"]);
    }
    fs.renameSync(vault.file("New10"), vault.file("Moved"));
    assert.deepEqual(await find("word10"), ["Moved/deep/a.md"]);
    fs.rmSync(vault.file("Moved"), { recursive: true });
    assert.deepEqual(await find("word10"), []);
  });
}

test("nothing outside the read scope is found or counted", async (t) => {
  const session = await connect(makeVault(t, NOTES), { env: { OBSIDIAN_DENY_PATHS: "Private" } });
  for (const args of [
    { mode: "text", query: "roses" },
    { mode: "omnisearch", query: "ext:md" },
    { mode: "query", query: "file:diary OR -nothing" },
    { mode: "jsonlogic", logic: { cat: [{ var: "path" }, { var: "backlinks" }] } },
  ]) {
    const reply = await session.call("search_notes", args);
    assert.equal(reply.result.totalCount, 2);
    assert.doesNotMatch(JSON.stringify(reply.result), /Diary/);
  }
  assert.doesNotMatch(JSON.stringify(await session.call("list_tags")), /secret/);
});

test("a note that is too large to search is named", async (t) => {
  const vault = makeVault(t, { ...NOTES, "Huge.md": "roses" });
  fs.truncateSync(vault.file("Huge.md"), 17 << 20);
  const reply = await (await connect(vault)).call("search_notes", { mode: "text", query: "roses" });
  assert.equal(reply.result.totalCount, 3);
  assert.match(reply.notice, /"Huge.md" \(over the size limit\)/);
});

test("the Omnisearch plugin's hits are paged and held to the read scope", async (t) => {
  const paths = ["Scan.pdf", "Private/Diary.md", "Projects/Shed.md", "Projects/Garden.md"];
  const hits = paths.map((path) => ({ path, basename: "x", score: 1, foundWords: [], matches: [], excerpt: "" }));
  const plugin = http.createServer((request, response) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(hits)));
  await once(plugin.listen(0, "127.0.0.1"), "listening");
  t.after(() => plugin.close().closeAllConnections());
  const env = { OBSIDIAN_OMNISEARCH_URL: `http://127.0.0.1:${plugin.address().port}`, OBSIDIAN_DENY_PATHS: "Private" };
  const pages = await allPages(await connect(makeVault(t, NOTES), { env }), { mode: "omnisearch", query: "x", limit: 2 });
  assert.deepEqual(pages.map((result) => namesOf({ result })), [["Scan.pdf", "Projects/Shed.md"], ["Projects/Garden.md"]]);
  assert.equal(pages[0].totalCount, 3);
});

test("tags are filtered, sorted and cut", async (t) => {
  const session = await connect(makeVault(t, NOTES));
  const listed = async (args) => (await session.call("list_tags", args)).tags.map(({ name, count }) => `${name}=${count}`);
  assert.deepEqual(await listed({}), ["home=2", "todo=2", "home/garden=1", "secret=1"]);
  assert.deepEqual(await listed({ nameRegex: "^home", minCount: 2 }), ["home=2"]);
  const { notice, ...cut } = await session.call("list_tags", { limit: 1 });
  assert.deepEqual(cut, { tags: [{ name: "home", count: 2 }], appliedFilters: { limit: 1 }, truncated: true, shown: 1, cap: 1 });
  assert.match(notice, /of 4 tags/);
  assert.equal((await session.refusal("list_tags", { nameRegex: "(" })).reason, "regex_invalid");
  assert.equal((await session.refusal("list_tags", { nameRegex: "(a+)+" })).reason, "regex_unsafe");
});

test("in a real vault, text search finds what a scan finds, at the right offsets", { skip: !sample("tasks-docs-vault") && "no samples" }, async (t) => {
  const vault = makeVault(t, sample("tasks-docs-vault"));
  const notes = Object.entries(readTree(vault.path)).filter(([name]) => name.endsWith(".md"));
  const session = await connect(vault);
  for (const query of ["recurr", "📅", "task.due", "[!warning]", "yyyy-mm"]) {
    const hits = (await allPages(session, { mode: "text", query })).flatMap((page) => page.hits);
    const holding = notes.filter(([name, bytes]) => `${name.split("/").pop()} ${bytes}`.toLowerCase().includes(query));
    assert.ok(holding.length > 0);
    assert.deepEqual(hits.map((hit) => hit.filename).sort(), holding.map(([name]) => name));
    for (const { filename, matches } of hits) {
      const { context, match } = matches.at(-1);
      const shown = context.slice(match.contextStart, match.contextEnd);
      assert.ok(shown.toLowerCase().startsWith(query));
      if (!filename.includes(context)) assert.equal(vault.read(filename).slice(match.start, match.end), shown);
    }
  }
});
