// query and describe_vault, and bases through the note tools, as a client meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const BOOKS = `filters: file.hasTag("book")
formulas:
  double: pages * 2
properties:
  note.pages:
    displayName: Pages
views:
  - type: table
    name: All
    order: [file.name, pages, formula.double]
    summaries: {pages: Sum}
  - type: cards
    name: By author
    filters: author == this
`;
const FILES = {
  "Books/Dune.md": '---\npages: 412\nauthor: "[[Frank]]"\nstatus: read\ntags: [book/sf]\n---\n- [ ] reread\n',
  "Books/=Emma.md": "---\npages: many\nStatus: read\n---\n#book [[Frank]]\n",
  "Frank.md": "![[Books.base#By author]]\n",
  "Books.base": BOOKS,
  "Home.md":
    fenced("dataviewjs", "dv.list([])") + fenced("dataview", "LIST FROM #book/sf") +
    "> [!note]\n> ```base\n> filters: pages == 412\n> ```\n\n" + fenced("tasks", "not done") + fenced("base", "filters: a = 1"),
  "Board.canvas": JSON.stringify({ nodes: [{ id: "a", type: "text", text: fenced("base", "filters: file == this") }] }),
};
const pathsOf = ({ rows }) => rows.map((row) => row.path);

test("a base gives its rows, summaries and problems, in each format", async (t) => {
  const { call, refusal } = await connect(makeVault(t, FILES));
  const error = "Invalid operator between String and Number";
  assert.deepEqual(await call("query", { path: "Books.base" }), {
    language: "base",
    view: "All",
    views: ["All", "By author"],
    columns: [{ id: "file.name", name: "file name" }, { id: "pages", name: "Pages" }, { id: "formula.double", name: "double" }],
    rows: [{ path: "Books/=Emma.md", cells: ["=Emma", "many", { error }] }, { path: "Books/Dune.md", cells: ["Dune", 412, 824] }],
    summaries: [{ column: "pages", name: "Sum", value: 412 }],
    totalCount: 2,
    problems: [{ path: "Books/=Emma.md", detail: `formula.double: ${error}`, count: 1 }],
  });
  const text = async (format) => (await call("query", { path: "Books.base", format })).text;
  assert.equal(await text("csv"), `file name,Pages,double\r\n'=Emma,many,Error: ${error}\r\nDune,412,824\r\n`);
  assert.equal(await text("markdown"), `| file name | Pages | double |\n| --- | --- | --- |\n| =Emma | many | Error: ${error} |\n| Dune | 412 | 824 |\n`);
  assert.deepEqual(pathsOf(await call("query", { path: "Books.base", view: "By author", this: "Frank.md" })), ["Books/Dune.md"]);
  const missing = await refusal("query", { path: "Books.base", view: "Nope" });
  assert.deepEqual([missing.reason, missing.views], ["view_missing", ["All", "By author"]]);
});

test("blocks run from notes and canvases, and a source tells its own language", async (t) => {
  const { call, refusal } = await connect(makeVault(t, FILES));
  const sources = { dataview: "list from #book/sf", base: "# mine\r\nfilters: pages == 412", tasks: "not done" };
  for (const [at, [language, source]] of Object.entries(sources).entries()) {
    for (const args of [{ path: "Home.md", block: at + 1 }, { source }, { source, language }, { source: fenced(language, source) }]) {
      const reply = await call("query", args);
      assert.deepEqual([reply.language, pathsOf(reply)], [language, ["Books/Dune.md"]]);
    }
  }
  assert.deepEqual(pathsOf(await call("query", { path: "Board.canvas" })), ["Board.canvas"]);
  const dated = await call("query", { source: "formulas: {d: today()}\nviews: [{type: t, name: n, order: [formula.d]}]", now: "2031-02-03T04:05" });
  assert.deepEqual(dated.rows[0].cells, ["2031-02-03"]);

  const { reason, path, line, column } = await refusal("query", { path: "Home.md", block: 4 });
  assert.deepEqual([reason, path, line, column], ["query_invalid", "Home.md", 16, 12]);
  const refused = [
    [{ path: "Home.md", block: 5 }, "query_unsupported"],
    [{ source: 'dv.pages("#book")' }, "query_unsupported"],
    [{ path: "Frank.md" }, "section_missing"],
    [{ path: "Nope.base" }, "note_missing"],
    [{}, "invalid_arguments"],
    [{ source: "LIST", now: "soon" }, "invalid_arguments"],
    [{ source: `filters: ${"a".repeat(300_000)}` }, "limit_exceeded"],
  ];
  for (const [args, expected] of refused) assert.equal((await refusal("query", args)).reason, expected);
});

test("pages hold every row once, and none passes the reply limit", async (t) => {
  const names = Array.from({ length: 40 }, (_, at) => `n${at}.md`);
  const { call } = await connect(makeVault(t, Object.fromEntries(names.map((name, at) => [name, `---\nsize: ${at === 7 ? 3e6 : 4000}\n---\n`]))));
  const source = `formulas: {wide: '"é".repeat(size)'}\nviews: [{type: table, name: V, order: [formula.wide]}]`;
  const seen = [];
  const problems = [];
  let cursor;
  do {
    const page = await call("query", { source, cursor, limit: 30 });
    assert.ok(JSON.stringify(page).length <= 50_000);
    assert.equal(page.totalCount, 40);
    seen.push(...pathsOf(page));
    problems.push(...(page.problems ?? []).map(({ detail }) => detail));
    cursor = page.nextCursor;
  } while (cursor);
  assert.deepEqual(seen, names);
  assert.deepEqual(problems, ["A value is too long for one reply, so its text is cut short."]);
});

test("a write may not break a base, but may leave one as broken as it was", async (t) => {
  const vault = makeVault(t, { ...FILES, "Old.base": "filters:\n  and:\n    - empty(a)\n    - b > 1\n" });
  const { call, refusal } = await connect(vault);
  const replace = (target, search, replacement) => ({ target, replacements: [{ search, replace: replacement }] });
  const before = vault.snapshot();
  const refused = [
    ["write_note", { target: "New.base", content: "views: [" }],
    ["write_note", { target: "New.md", content: fenced("base", "filters: contains(a, 1)") }],
    ["replace_in_note", replace("Books.base", "pages * 2", "pages *")],
    ["replace_in_note", replace("Board.canvas", "==", "=")],
    ["append_to_note", { target: "Home.md", content: fenced("base", "views: [{name: x}]") }],
  ];
  for (const [tool, args] of refused) assert.equal((await refusal(tool, args)).reason, "query_invalid");
  assert.deepEqual(vault.snapshot(), before);

  await call("append_to_note", { target: "Home.md", content: fenced("base", "filters: a") });
  await call("write_note", { target: "Template.md", content: fenced("base", "filters: day == <% tp.date.now() %>") });
  await call("replace_in_note", replace("Old.base", "b > 1", "b > 2"));
  await call("write_note", { target: "New.base", content: "filters: pages == 412\n" });
  assert.equal((await call("get_note", { target: "New.base", format: "content" })).result.content, "filters: pages == 412\n");
  assert.deepEqual(pathsOf(await call("query", { path: "New.base" })), ["Books/Dune.md"]);
});

test("describe_vault gives the top of each list", async (t) => {
  const { call } = await connect(makeVault(t, {
    ...FILES,
    "Forms/Day.md": "",
    ".obsidian/types.json": '{"types": {"pages": "number"}}',
    ".obsidian/templates.json": '{"folder": "Forms"}',
    ".obsidian/daily-notes.json": '{"folder": "Days", "template": "Forms/Day"}',
    ".obsidian/community-plugins.json": '["dataview"]',
  }));
  const { recent, ...rest } = await call("describe_vault");
  assert.equal(recent.length, 5);
  assert.deepEqual(rest, {
    counts: { attachments: 0, bases: 1, canvases: 1, doneTasks: 0, drawings: 0, files: 7, folders: 2, notes: 5, openTasks: 1, plugins: 1, properties: 4, tags: 2, templates: 1 },
    folders: [{ path: "Books", notes: 2 }, { path: "Forms", notes: 1 }],
    properties: [
      { name: "Status", type: "text", count: 2, values: ["read"] },
      { name: "pages", type: "number", count: 2, values: [412, "many"] },
      { name: "author", type: "text", count: 1, values: ["[[Frank]]"] },
      { name: "tags", type: "list", count: 1 },
    ],
    tags: [{ name: "book", count: 2 }, { name: "book/sf", count: 1 }],
    hubs: [{ path: "Frank.md", backlinks: 2 }],
    bases: [{ path: "Books.base", views: ["All", "By author"] }],
    templates: ["Forms/Day.md"],
    conventions: {
      links: { style: "wikilink", format: "shortest" },
      daily: { folder: "Days", format: "YYYY-MM-DD", template: "Forms/Day.md" },
      attachments: { folder: "" },
      templates: { folder: "Forms", dateFormat: "YYYY-MM-DD", timeFormat: "HH:mm" },
      drawings: { folder: "Excalidraw" },
    },
    plugins: ["dataview"],
  });
  assert.equal((await call("describe_vault", { folder: "Books" })).counts.files, 2);
});

test("describe_vault stays under 8 KB, however long the names", async (t) => {
  const long = (at) => `${"名".repeat(60)}${at}`;
  const files = Array.from({ length: 60 }, (_, at) => [`${long(at)}/${long(at)}.md`, `---\n${long(at)}: x\n---\n#${long(at)} [[${long(at + 1)}]]`]);
  const vaults = [Object.fromEntries(files), sample("bases-vault")].filter(Boolean);
  for (const contents of vaults) {
    const described = await (await connect(makeVault(t, contents))).call("describe_vault");
    assert.ok(Buffer.byteLength(JSON.stringify(described)) < 8000);
    for (const list of ["folders", "properties", "tags", "hubs", "recent"]) assert.ok(described[list].length > 0, list);
  }
});
