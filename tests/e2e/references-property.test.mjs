// Whatever is moved or renamed, every query keeps its rows, or is in `leftAlone`.
// VAULTCARVER_SEEDS=200 runs it for longer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { seededBelow } from "./support/random.mjs";
import { makeVault } from "./support/vault.mjs";

const SEEDS = Number(process.env.VAULTCARVER_SEEDS ?? 4);

// Names that hold one another, so that a search for text would go wrong.
const FOLDERS = ["Work", "Work/Old", "Workshop", "Home work", "Café", "Café/Work"];
const TAGS = ["book", "book/new", "books", "film", "film/book"];
const PROPERTIES = ["rating", "ratings", "Due Date", "owner"];
const NEW_FOLDERS = ["Job", "It's here", "a, b (c)", "Works", "日記", "5% & more", "2027"];
const NEW_TAGS = ["read", "book/old", "films", "été", "a/b"];
const NEW_PROPERTIES = ["score", "my score", "x-y", "from", "note", "größe", "a/b"];

const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const HOLDERS = [
  (language, code) => ["md", fenced(language, code)],
  (language, code) => ["md", `> [!note]\n${fenced(language, code).replace(/^(?=.)/gm, "> ")}`.replaceAll("\n", "\r\n")],
  (language, code) => ["canvas", JSON.stringify({ nodes: [{ id: "a", type: "text", text: fenced(language, code) }] })],
  (language, code) => (language === "base" ? ["base", `${code}\n`] : ["md", `- item\n${fenced(language, code).replace(/^(?=.)/gm, "  ")}`]),
];

function randomQuery(pick, notes) {
  const [folder, tag, key, note] = [FOLDERS, TAGS, PROPERTIES, notes].map(pick);
  const name = note.replace(/\.md$/, "");
  const language = pick(["base", "dataview", "tasks"]);
  if (language === "tasks") {
    const filter = () => pick([`path includes ${folder}`, `folder includes ${folder}/`, `root includes ${folder}`, `path includes ${note}`,
      `tags include #${tag}`, `tag does not include ${tag}`, `path regex matches /^${folder.replace("/", "\\/")}/`]);
    return [language, pick([filter(), `(${filter()}) OR (${filter()})`])];
  }
  if (language === "dataview") {
    const source = () => pick([`"${folder}"`, `"${name}"`, `#${tag}`, `[[${name}]]`, `outgoing([[${name}]])`]);
    const field = key.includes(" ") ? pick(["due-date", `row["${key}"]`]) : pick([key, `row["${key}"]`]);
    const where = pick([`${field} > 1`, `file.folder = "${folder}"`, `contains(file.tags, "#${tag}")`, `contains(file.path, "${folder}")`,
      `startswith(file.path, "${folder}/")`, `contains(file.outlinks, [[${name}]])`, `file.link != link("${name}")`]);
    return [language, pick([`LIST FROM ${source()}`, `LIST FROM ${source()} AND -${source()}`, `TABLE ${field}\nWHERE ${where}`])];
  }
  const field = key.includes(" ") ? `note["${key}"]` : pick([key, `note.${key}`]);
  const filter = () => pick([`file.inFolder("${folder}")`, `file.folder == "${folder}"`, `file.path.startsWith("${folder}/")`, `file.path == "${note}"`,
    `file.path.contains("${folder}")`, `file.hasTag("${tag}")`, `file.hasLink("${name}")`, `${field} > 1`, `file.hasProperty("${key}")`]);
  const scalar = (text) => pick([text, `'${text}'`, JSON.stringify(text), `>-\n      ${text}`]);
  return [language, `filters:\n  or:\n    - ${scalar(filter())}\n    - ${scalar(filter())}\nviews:\n  - type: table\n    name: All\n    order: [${key}]`];
}

function randomVault(pick) {
  const notes = FOLDERS.flatMap((folder, at) => [0, 1].map((number) => `${folder}/n${at}${number}.md`));
  const files = {};
  for (const note of notes) {
    const [key, other] = [pick(PROPERTIES), pick(PROPERTIES)];
    const inline = other === key ? "" : `${other}:: ${pick([1, 2, 3])}\n`;
    files[note] = `---\n${key}: ${pick([1, 2, 3])}\n---\n${inline}[[${pick(notes).slice(0, -3)}]]\n\n- [ ] Do #${pick(TAGS)}\n`;
  }
  const queries = Array.from({ length: 24 }, (_, number) => {
    const [ending, text] = pick(HOLDERS)(...randomQuery(pick, notes));
    files[`q${number}.${ending}`] = text;
    return `q${number}.${ending}`;
  });
  return { files, queries };
}

// No file enters or leaves a folder that a query names: an inner folder keeps its parent.
function randomChange(pick) {
  const kind = pick(["folder", "folder", "tag", "property"]);
  if (kind === "tag") return ["rename", { kind, from: pick(TAGS), to: pick(NEW_TAGS) }];
  if (kind === "property") return ["rename", { kind, from: pick(PROPERTIES), to: pick(NEW_PROPERTIES) }];
  const source = pick(FOLDERS);
  const parent = source.includes("/") ? source.replace(/[^/]*$/, "") : pick(["", "Areas/"]);
  return ["move_path", { source, destination: parent + pick(NEW_FOLDERS) }];
}

test("every query keeps its rows, or is in leftAlone", async (t) => {
  const seen = { rewrittenWithRows: 0, leftAlone: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const below = seededBelow(seed * 7919);
    const pick = (items) => items[below(items.length)];
    const { files, queries } = randomVault(pick);
    const vault = makeVault(t, files);
    const { call } = await connect(vault);
    const rowsOf = async (path, newPath = (old) => old) => {
      const { rows } = await call("query", { path });
      return rows.map((row) => `${newPath(row.path)} ${row.cells.filter((cell) => typeof cell === "number")}`).sort();
    };
    const original = vault.snapshot();

    for (let turn = 0; turn < 5; turn++) {
      const [tool, args] = randomChange(pick);
      const moved = (path) => (args.source && path.startsWith(`${args.source}/`) ? args.destination + path.slice(args.source.length) : path);
      const before = await Promise.all(queries.map((path) => rowsOf(path, moved)));
      const { changeId, rewritten, leftAlone = [] } = await call(tool, args);
      for (const [at, path] of queries.entries()) {
        if (leftAlone.some((left) => left.path === path)) {
          seen.leftAlone++;
          continue;
        }
        assert.deepEqual(await rowsOf(path), before[at], `seed ${seed}, ${JSON.stringify(args)}:\n${files[path]}\nbecame\n${vault.read(path)}`);
        if (before[at].length > 0 && rewritten.some((file) => file.path === path)) seen.rewrittenWithRows++;
      }
      if (changeId) await call("undo", { changeId });
      assert.deepEqual(vault.snapshot(), original);
    }
  }
  // Reporting everything would keep the rule too.
  assert.ok(seen.rewrittenWithRows > 5 * SEEDS && seen.rewrittenWithRows > seen.leftAlone, JSON.stringify(seen));
});
