// Extracting, splitting and merging as a client sees them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

test("a merge asks nobody, keeps every kind of reference, and can be undone and redone", async (t) => {
  const vault = makeVault(t, {
    ".obsidian/app.json": '{"trashOption":"none"}',
    ".obsidian/bookmarks.json": '{"items":[{"type":"file","path":"Old.md","subpath":"#More"}]}',
    "Old.md": "## More\n\n`= this.state`\n",
    "New.md": "![[Old]]\n",
    "Q.md": '```dataview\nLIST FROM [[Old]] WHERE file.name != "Old"\n```\n',
  });
  const { call } = await connect(vault);
  const before = vault.snapshot();
  const args = { operation: "merge", path: "[[Old]]", destination: "[[New]]" };
  assert.match((await call("restructure_note", { ...args, dryRun: true })).diff, /\+## More/);
  assert.deepEqual(vault.snapshot(), before);

  const merged = await call("restructure_note", args);
  assert.deepEqual(merged.leftAlone.map(({ path, line }) => `${path}:${line}`).sort(), ["New.md:5", "New.md:9", "Q.md:2"]);
  assert.equal(vault.read("Q.md"), '```dataview\nLIST FROM [[New]] WHERE file.name != "Old"\n```\n');
  assert.equal(vault.read(".obsidian/bookmarks.json"), '{"items":[{"type":"file","path":"New.md","subpath":"#More"}]}');
  const after = vault.snapshot();
  assert.equal(after["Old.md"], undefined);

  const undone = await call("undo", { changeId: merged.changeId });
  assert.deepEqual(vault.snapshot(), before);
  await call("undo", { changeId: undone.changeId });
  assert.deepEqual(vault.snapshot(), after);
});

test("a split names its notes, and a linking note that cannot be written stops it", async (t) => {
  const vault = makeVault(t, { "Work/All.md": "## Red\nr\n\n## Why?\nw\n", "Index.md": "[[All#Red]]\n" });
  const args = { operation: "split", path: "Work/All.md", destination: "Work/Parts" };
  const before = vault.snapshot();
  const scoped = await connect(vault, { env: { OBSIDIAN_WRITE_PATHS: "Work" } });
  assert.equal((await scoped.refusal("restructure_note", args)).path, "Index.md");
  assert.deepEqual(vault.snapshot(), before);

  const split = await (await connect(vault)).call("restructure_note", args);
  assert.deepEqual([split.created, split.linksRewritten], [["Work/Parts/Red.md", "Work/Parts/Why.md"], 1]);
  assert.match(split.notice, /"Why\?" is "Why"/);
  assert.equal(vault.read("Index.md"), "[[Red#Red]]\n");
});
