// What moves and renames keep beyond plain links, through the real program.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const latin = (text) => Buffer.from(text, "latin1");

test("a move or rename never writes UTF-8 into a Latin-1 note", async (t) => {
  const vault = makeVault(t, { "Soup.md": "# Stock\n", "Menu.md": latin("Crème: [[Soup#Stock]] #food\n") });
  const { call, refusal } = await connect(vault);
  const before = vault.snapshot();
  for (const [tool, args] of [
    ["move_path", { source: "Soup.md", destination: "Velouté.md" }],
    ["rename", { kind: "heading", path: "Soup.md", from: "Stock", to: "Fumé" }],
    ["rename", { kind: "tag", from: "food", to: "食物" }],
  ]) {
    assert.equal((await refusal(tool, args)).reason, "not_utf8", tool);
  }
  assert.deepEqual(vault.snapshot(), before);
  await call("move_path", { source: "Soup.md", destination: "Broth.md" });
  assert.deepEqual(vault.snapshot()["Menu.md"], latin("Crème: [[Broth#Stock]] #food\n"));
});

test("a Latin-1 note's links count, whatever their letters", async (t) => {
  const vault = makeVault(t, { "Café.md": "", "Menu.md": latin("À la [[Café]]\n") });
  const { call } = await connect(vault);
  await call("move_path", { source: "Café.md", destination: "Bar.md" });
  assert.deepEqual(vault.snapshot()["Menu.md"], latin("À la [[Bar]]\n"));
});

test("a .markdown note is a note to moves, renames and health", async (t) => {
  const vault = makeVault(t, { "Soup.md": "", "p.png": "x", "Menu.markdown": "[[Soup]] ![[p.png]] #food\n" });
  const { call } = await connect(vault);
  await call("move_path", { source: "Soup.md", destination: "Broth.md" });
  await call("rename", { kind: "tag", from: "food", to: "dish" });
  assert.equal(vault.read("Menu.markdown"), "[[Broth]] ![[p.png]] #dish\n");
  assert.deepEqual((await call("check_vault", { checks: ["unused-attachment"] })).findings, []);
});

test("a move reports its references, and undo restores them", async (t) => {
  const vault = makeVault(t, { "Work/A.md": "", ".obsidian/templates.json": '{"folder":"Work"}' });
  const urls = (name) =>
    `<obsidian://open?vault=vault&file=${name}%2FA>\n<obsidian://open?path=${encodeURIComponent(`${vault.path}/${name}/A.md`)}>\n` +
    "<obsidian://open?vault=Elsewhere&file=Work%2FA>\n";
  vault.write("Q.md", `[[Work/A]]\n${urls("Work")}`);
  const before = vault.snapshot();
  const { call } = await connect(vault);
  const moved = await call("move_path", { source: "Work", destination: "Job" });
  assert.equal(vault.read("Q.md"), `[[Job/A]]\n${urls("Job")}`);
  assert.deepEqual([moved.linksRewritten, moved.referencesRewritten, moved.filesRewritten], [1, 3, 2]);
  assert.deepEqual(moved.rewritten, [
    { path: ".obsidian/templates.json", links: 0, references: 1 },
    { path: "Q.md", links: 1, references: 2 },
  ]);
  assert.deepEqual(moved.leftAlone.map(({ path, line, text }) => [path, line, text]), [["Q.md", 4, "Work/A"]]);
  await call("undo", { changeId: moved.changeId });
  assert.deepEqual(vault.snapshot(), before);
});
