// search_notes in its default mode, ranked by words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makePdf } from "./support/pdf.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const namesOf = ({ result }) => result.hits.map((hit) => hit.filename);

const GARDEN =
  "---\ntags: [home]\n---\n# Garden\n\nWhat grows here.\n\n## Roses\n\nWe planted the roses in May.\n\n" +
  "## Compost\n\n😀 Turn the heap weekly, and keep it damp.\n";

test("a question gets the best passage, with its heading and line", async (t) => {
  for (const [why, saved] of [
    ["as it is", GARDEN],
    ["with CRLF", GARDEN.replaceAll("\n", "\r\n")],
    ["with mixed line ends", GARDEN.replace("here.\n\n", "here.\r\r")],
    ["with a BOM", `\uFEFF${GARDEN}`],
  ]) {
    const session = await connect(makeVault(t, { "Garden.md": saved, "Other.md": "How is it that the cat is out?\n" }));
    const query = "How often should the heaps be turned?";
    const matches = ["Turn", "heap"].map((match) => ({ match, offset: saved.indexOf(match) }));
    const excerpt = "😀 <mark>Turn</mark> the <mark>heap</mark> weekly, and keep it damp.";
    const hit = { filename: "Garden.md", basename: "Garden", score: 1, excerpt, foundWords: ["turn", "heap"], matches, heading: "Compost", line: 14 };
    assert.deepEqual(
      await session.call("search_notes", { query }),
      { result: { mode: "ask", hits: [hit], totalCount: 1, truncated: false, ranking: "words" }, effectiveQuery: query },
      why,
    );
  }
});

test("words are found in other forms, by each note's language, and in any script", async (t) => {
  const rows = [
    ["Why are the batteries failing?", "The battery failed, and that was the end of it."],
    ["Wo sind die Häuser?", "Das Haus ist nicht groß und der Garten ist klein."],
    ["Quelles sont les voitures réparées ?", "Il faut réparer une voiture dans la cour avec les outils."],
    ["¿Dónde hay informaciones?", "La información del viaje y los billetes para el tren."],
    ["Где лежат красные книги?", "Красный переплёт у этой книжки, а книга на полке."],
    ["Gdzie są dokumenty?", "Wiem, że to jest w dokumencie oraz że się zgadza."],
    ["Πού είναι οι άνθρωποι;", "Ο άνθρωπος περπατά."],
    ["أين الكتاب؟", "هذا كتاب جديد"],
    ["我的猫喜欢吃什么？", "这只猫爱吃鱼。"],
    ["東京の天気はどうですか", "明日の東京は晴れ。"],
    ["회의는 언제입니까", "다음 회의가 월요일에 있다."],
    ["แมวกินอะไร", "แมวชอบปลา"],
  ];
  const notes = Object.fromEntries(rows.map(([, text], index) => [`${index}.md`, `${text}\n`]));
  // German would take "hause" for a form of "haus". This note is English.
  notes["English.md"] = "The Hause family and the dog that came with this.\n";
  const session = await connect(makeVault(t, notes));
  for (const [index, [query]] of rows.entries()) {
    assert.deepEqual(namesOf(await session.call("search_notes", { query })), [`${index}.md`], query);
  }
});

test("the vault's own signals decide among notes with the same words", async (t) => {
  const filler = "Some other words stand here too.\n";
  for (const [why, query, notes] of [
    ["a name", "sourdough", { "Z/Sourdough.md": filler, "A.md": "sourdough, and more sourdough\n" }],
    ["an alias", "sourdough", { "Z/Bread.md": `---\naliases: [Sourdough]\n---\n${filler}`, "A.md": "sourdough, and more sourdough\n" }],
    ["a heading", "sourdough", { "Z/Bread.md": `# Sourdough\n${filler}`, "A.md": `Sourdough\n\n${filler}` }],
    ["words that stand as asked", "cold proof", { "Z/Bread.md": "one cold proof two three four\n", "A.md": "proof one two three four cold\n" }],
    ["words in one passage", "cold proof", { "Z/Bread.md": "# a\nproof then cold\n# b\none\n", "A.md": "# a\nproof then one\n# b\ncold\n" }],
    ["a link from an answer", "sourdough", { "Z/Bread.md": "sourdough\n", "A.md": "sourdough\n", "Hub.md": "For sourdough see [[Bread]].\n" }],
    ["a topic's word before a rare word of grammar", "another blocker", { "Z/Bread.md": "blocker\n", "A.md": "another\n" }],
    ["likewise in Chinese", "如何退款", { "Z/Bread.md": "退款\n", "A.md": "如何\n" }],
    ["and in Japanese", "返金できますか", { "Z/Bread.md": "返金\n", "A.md": "ます\n" }],
    ["capitals that are no stop word", "Who runs IT?", { "Z/Bread.md": "IT runs\n", "A.md": "He runs\n" }],
  ]) {
    const session = await connect(makeVault(t, notes));
    const names = namesOf(await session.call("search_notes", { query })).filter((name) => name !== "Hub.md");
    assert.deepEqual(names, [Object.keys(notes)[0], "A.md"], why);
    await session.close();
  }
});

test("a long text without headings is answered by a part of it", async (t) => {
  const text = `${"Nothing to see on this line.\n".repeat(300)}The key is under the mat.\n${"字".repeat(3000)}\n`;
  const session = await connect(makeVault(t, { "Long.md": text }));
  const [hit] = (await session.call("search_notes", { query: "where is the key" })).result.hits;
  const passage = hit.excerpt.replace(/<\/?mark>/g, "");
  assert.ok(passage.includes("The key is under the mat.") && Buffer.byteLength(passage) <= 1200, passage);
  assert.ok(text.split("\n").slice(hit.line - 1).join("\n").startsWith(passage));
});

test("a later start answers alike from the index on disk", async (t) => {
  const vault = makeVault(t, { "Garden.md": GARDEN, "Heap.md": "Der Haufen ist nicht groß und die Rosen sind rot.\n", "Guide.pdf": makePdf(["Cover", "Pruning roses"]) });
  const replies = [];
  for (let start = 0; start < 2; start++) {
    const session = await connect(vault);
    await session.call("search_notes", { mode: "omnisearch", query: "cover ext:pdf" });
    replies.push(await session.call("search_notes", { query: "When is a rose pruned?" }));
    await session.close();
  }
  assert.deepEqual(replies[0].result.hits.map((hit) => [hit.filename, hit.page]), [["Guide.pdf", 2], ["Garden.md", undefined], ["Heap.md", undefined]]);
  assert.deepEqual(replies[1], replies[0]);
});

test("pages hold each hit once, best first, and keep to pathPrefix", async (t) => {
  const notes = {};
  for (let n = 0; n < 120; n++) notes[`${n % 2 ? "Odd" : "Even"}/${n}.md`] = `${"apple ".repeat(1 + (n % 7))}${"pear ".repeat(n % 5)}\n`;
  const session = await connect(makeVault(t, notes));
  const hits = [];
  let cursor;
  do {
    const { result } = await session.call("search_notes", { query: "apples or pears", pathPrefix: "Odd/", limit: 7, cursor });
    assert.equal(result.totalCount, 60);
    hits.push(...result.hits);
    cursor = result.nextCursor;
  } while (cursor);
  assert.deepEqual(hits.map((hit) => hit.filename).sort(), Object.keys(notes).filter((name) => name.startsWith("Odd/")).sort());
  const scores = hits.map((hit) => hit.score);
  assert.deepEqual(scores, scores.toSorted((a, b) => b - a));
});

const BAKING = {
  "Kitchen/Sourdough.md": "Feed the starter, mix flour, water and salt, fold the dough, and bake in a hot oven.\n",
  "Kitchen/Focaccia.md": "Mix flour, water, salt and oil. Fold the dough twice. Bake it in the oven.\n",
  "Tea.md": "Boil the water.\n",
  "Taxes.md": "File the return by April.\n",
  "Private/Rye.md": "Feed the starter, mix flour, water and salt, fold the dough.\n",
};

test("like finds the notes most like one, and nothing outside the read scope", async (t) => {
  const session = await connect(makeVault(t, BAKING), { args: ["--deny-paths", "Private"] });
  for (const like of ["Kitchen/Sourdough.md", "Sourdough", "[[Sourdough]]"]) {
    assert.deepEqual(namesOf(await session.call("search_notes", { like })), ["Kitchen/Focaccia.md", "Tea.md"]);
  }
  for (const [args, reason] of [
    [{}, "query_required"],
    [{ like: "Nowhere.md" }, "note_missing"],
    [{ like: "Private/Rye.md" }, "path_forbidden"],
    [{ like: "Tea.md", query: "tea" }, "invalid_arguments"],
    [{ like: "Tea.md", mode: "text" }, "invalid_arguments"],
  ]) {
    assert.equal((await session.refusal("search_notes", args)).reason, reason);
  }
  for (const query of ["rye", "?!"]) assert.equal((await session.call("search_notes", { query })).result.totalCount, 0);
});

test("search_knowledge takes a question, and find_related names similar notes", async (t) => {
  const session = await connect(makeVault(t, BAKING), { args: ["--deny-paths", "Private", "--profile", "secondbrain"] });
  const first = async (query) => (await session.call("search_knowledge", { query })).results[0];
  assert.equal((await first("When is the filing of returns due in the end?")).path, "Taxes.md");
  assert.deepEqual((await first("boiling")).matches, [{ field: "relevance", term: "boiling", weight: 1 }]);
  assert.deepEqual((await session.call("find_related", { identifier: "Sourdough" })).related, [
    { path: "Kitchen/Focaccia.md", name: "Focaccia", relation: "similar" },
  ]);
});

const docs = sample("tasks-docs-vault");
test("plain questions on a real vault", { skip: !docs && "no samples" }, async (t) => {
  const session = await connect(makeVault(t, docs));
  // Model-labelled.
  for (const [query, name] of [
    ["How do I make a task repeat every week?", "Recurring Tasks"],
    ["How can one task be blocked by another?", "Task Dependencies"],
    ["How is the urgency of a task calculated?", "Urgency"],
    ["Can I change the colours with CSS?", "Style custom statuses"],
    ["How do I show only the first ten results?", "Limiting"],
    ["How do I install the plugin?", "Installation"],
  ]) {
    const { hits } = (await session.call("search_notes", { query, limit: 5 })).result;
    assert.ok(hits.some((hit) => hit.basename === name), `${query} gave ${hits.map((hit) => hit.basename)}`);
  }
});
