// An undo takes along the references that have come to rely on the change.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const textsOf = (vault) => Object.fromEntries(Object.entries(vault.snapshot()).map(([name, bytes]) => [name, String(bytes)]));
const query = (from) => `\`\`\`dataview\nLIST FROM ${from}\n\`\`\`\n`;
const DAILY = ".obsidian/daily-notes.json";
const SOUP = "# Soup\nHot.\n\n## Stock\nSimmer. ^s1\n";
const FILES = {
  "Food/Soup.md": SOUP,
  "Menu.md": "Have [[soup]] or [[Soup#Stock]]. #work\n",
  "Due.md": "---\ndue: 1\n---\n",
  "Dangling.md": "[[Broth]] [[Soup#Base]]\n",
  [DAILY]: '{"folder":"Days"}',
};

// `later` is what a person writes after the change, and `expected` what that reads after the undo.
for (const { why, change, later, expected } of [
  {
    why: "a move",
    change: ["move_path", { source: "Food/Soup.md", destination: "Broth.md" }],
    later: { "New.md": "[[Broth|it]] [a](Broth.md#Stock)\n", "Menu.md": "Have [[Broth]] or [[Broth#Stock]] with [[Broth#^s1]]. #work\n" },
    expected: { "New.md": "[[Soup|it]] [a](Soup.md#Stock)\n", "Menu.md": "Have [[soup]] or [[Soup#Stock]] with [[Soup#^s1]]. #work\n" },
  },
  {
    why: "a folder's move",
    change: ["move_path", { source: "Food", destination: "Kitchen/Fare" }],
    later: { "New.md": `[[Kitchen/Fare/Soup]]\n${query('"Kitchen/Fare"')}`, [DAILY]: '{"folder":"Kitchen/Fare"}' },
    expected: { "New.md": `[[Food/Soup]]\n${query('"Food"')}`, [DAILY]: '{"folder":"Food"}' },
  },
  {
    why: "a heading's rename",
    change: ["rename", { kind: "heading", path: "Food/Soup.md", from: "Soup::Stock", to: "Base" }],
    later: { "New.md": "[[Soup#Base]]\n" },
    expected: { "New.md": "[[Soup#Stock]]\n" },
  },
  {
    why: "a block's rename",
    change: ["rename", { kind: "block", path: "Food/Soup.md", from: "s1", to: "simmer" }],
    later: { "New.md": "![[Soup#^simmer]]\n", "Food/Soup.md": SOUP.replace("Simmer. ^s1", "Boil. ^simmer") },
    expected: { "New.md": "![[Soup#^s1]]\n", "Food/Soup.md": SOUP.replace("Simmer.", "Boil.") },
  },
  {
    why: "a tag's rename",
    change: ["rename", { kind: "tag", from: "work", to: "job" }],
    later: { "New.md": `---\ntags: [job/desk]\n---\n${query("#job")}` },
    expected: { "New.md": `---\ntags: [work/desk]\n---\n${query("#work")}` },
  },
  {
    why: "a property's rename",
    change: ["rename", { kind: "property", from: "due", to: "deadline" }],
    later: { "New.md": "---\ndeadline: 3\n---\n", "Due.md": "---\ndeadline: 2\n---\n" },
    expected: { "New.md": "---\ndue: 3\n---\n", "Due.md": "---\ndue: 2\n---\n" },
  },
  {
    why: "an extract",
    change: ["restructure_note", { operation: "extract", path: "Food/Soup.md", section: { type: "heading", target: "Stock" }, destination: "Part.md" }],
    later: { "New.md": "[[Part]] [[Part#Stock]] [[Part#^s1]]\n" },
    expected: { "New.md": "[[Soup]] [[Soup#Stock]] [[Soup#^s1]]\n" },
  },
]) {
  test(`undoing ${why} takes later references along, and leaves older namesakes`, async (t) => {
    const vault = makeVault(t, FILES);
    const { call } = await connect(vault);
    const { changeId } = await call(...change);
    for (const [name, text] of Object.entries(later)) vault.write(name, text);
    const undo = await call("undo", { changeId });
    assert.deepEqual(textsOf(vault), { ...FILES, ...expected });
    assert.equal(undo.leftBroken, undefined);
    assert.ok(undo.rewritten.some(({ path }) => path === "New.md"));
  });
}

test("a name that was in use before is not taken along", async (t) => {
  const files = { "A.md": "---\ndue: 1\n---\n#work\n", "B.md": "---\ndeadline: 2\n---\n#job\n" };
  const vault = makeVault(t, files);
  const { call } = await connect(vault);
  const { changeId } = await call("rename", { kind: "tag", from: "work", to: "job", merge: true });
  await call("rename", { kind: "property", from: "due", to: "deadline" });
  vault.write("B.md", `${files["B.md"]}More.\n`);
  await call("undo", { through: changeId });
  assert.deepEqual(textsOf(vault), { ...files, "B.md": `${files["B.md"]}More.\n` });
});

test("a move is undone after Obsidian renamed the note again, and can be redone", async (t) => {
  const vault = makeVault(t, { "Soup.md": "Hot.\n", "Menu.md": "Have [[Soup]].\n", "Gone.md": "[[Soup]]\n" });
  const { call } = await connect(vault);
  const { changeId } = await call("move_path", { source: "Soup.md", destination: "Broth.md" });
  fs.renameSync(vault.file("Broth.md"), vault.file("Stew.md"));
  vault.write("Menu.md", "Do have [[Stew]].\n");
  fs.rmSync(vault.file("Gone.md"));
  const undo = await call("undo", { changeId });
  assert.deepEqual(textsOf(vault), { "Soup.md": "Hot.\n", "Menu.md": "Do have [[Soup]].\n" });
  vault.write("New.md", "[[Soup]]\n");
  await call("undo", { changeId: undo.changeId });
  assert.deepEqual(textsOf(vault), { "Stew.md": "Hot.\n", "Menu.md": "Do have [[Stew]].\n", "New.md": "[[Stew]]\n" });
});

test("a link that led nowhere before the move is restored exactly, also after later changes", async (t) => {
  const files = { "Soup.md": "Hot.\n", "Wish.md": "Write [[Broth]].\n" };
  const vault = makeVault(t, files);
  const { call } = await connect(vault);
  await setTimeout(20); // file times tick coarsely
  for (const isAtOnce of [true, false]) {
    const moved = await call("move_path", { source: "Soup.md", destination: "Broth.md" });
    const added = await call("append_to_note", { target: "Wish.md", content: "Soon.\n" });
    if (!isAtOnce) await call("undo", { changeId: added.changeId });
    const undo = await call("undo", { [isAtOnce ? "through" : "changeId"]: moved.changeId });
    assert.deepEqual([textsOf(vault), undo.leftBroken], [files, undefined]);
    await setTimeout(20);
  }
});

test("a link that comes back follows the moves that it missed", async (t) => {
  const vault = makeVault(t, { "Menu.md": "Lunch.\nHave [[Soup|it]] or [[Pie]].\n", "Soup.md": "Hot.\n" });
  const { call } = await connect(vault);
  const { changeId } = await call("write_note", { target: "Menu.md", content: "Lunch.\n", overwrite: true });
  await call("move_path", { source: "Soup.md", destination: "Food/Broth.md" });
  await call("write_note", { target: "Soup.md", content: "Another.\n" });
  const undo = await call("undo", { changeId });
  assert.equal(vault.read("Menu.md"), "Lunch.\nHave [[Broth|it]] or [[Pie]].\n");
  assert.deepEqual(undo.rewritten, [{ path: "Menu.md", links: 1 }]);
});
