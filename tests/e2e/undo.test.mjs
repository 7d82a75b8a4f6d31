// Undo and the history, after a person has gone on working in Obsidian.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect, YES } from "./support/client.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

async function serve(t, files, options) {
  const vault = makeVault(t, files);
  const session = await connect(vault, options);
  const change = async (tool, args) => (await session.call(tool, args)).changeId;
  return {
    ...session,
    vault,
    change,
    append: (target, content) => change("append_to_note", { target, content }),
    move: (source, destination) => change("move_path", { source, destination }),
    batch: (...steps) => change("apply_batch", { operations: steps.map(([tool, args]) => ({ tool: `obsidian_${tool}`, arguments: args })) }),
    texts: () => Object.fromEntries(Object.entries(vault.snapshot()).filter(([name]) => !name.startsWith(".")).map(([name, bytes]) => [name, String(bytes)])),
  };
}

const replace = (target, search, text) => ["replace_in_note", { target, replacements: [{ search, replace: text }] }];

// As Obsidian moves a file, and as a sync service does.
function rename(vault, from, to) {
  fs.mkdirSync(path.dirname(vault.file(to)), { recursive: true });
  fs.renameSync(vault.file(from), vault.file(to));
}
function resend(vault, from, to) {
  vault.write(to, vault.read(from));
  fs.rmSync(vault.file(from));
}

test("an undo invents no sentence, and names the files that it merged", async (t) => {
  const { vault, call, refusal, batch } = await serve(t, { "A.md": "We will not sign the contract.\n", "B.md": "Old.\n" });
  const changeId = await batch(replace("A.md", "We will not sign the contract", "Legal reviews the draft"), replace("B.md", "Old", "New"));
  vault.write("A.md", "Legal reviews the draft before Friday.\n");
  assert.deepEqual((await refusal("undo", { changeId })).files, ["A.md"]);
  vault.write("A.md", "Legal reviews the draft. Ask on Friday.\n");
  assert.deepEqual((await call("undo", { changeId })).merged, ["A.md"]);
  assert.equal(vault.read("A.md"), "We will not sign the contract. Ask on Friday.\n");
});

const PLAN = "# Plan\nDig the bed.\nSow the beans.\n";
const MORE = "Water them.\n";

for (const [why, later, where] of [
  ["moved by us", ({ move }) => move("In/Plan.md", "Out/Goals.md"), "Out/Goals.md"],
  ["renamed in Obsidian", ({ vault }) => rename(vault, "In/Plan.md", "Out/Goals.md"), "Out/Goals.md"],
  ["in a folder that was renamed", ({ vault }) => rename(vault, "In", "Out"), "Out/Plan.md"],
  ["moved by a sync service", ({ vault }) => resend(vault, "In/Plan.md", "Out/Plan.md"), "Out/Plan.md"],
  ["moved by both", async ({ vault, move }) => (await move("In", "Mid"), rename(vault, "Mid/Plan.md", "Goals.md"), move("Goals.md", "End.md")), "End.md"],
  ["saved as a new file", ({ vault }) => (resend(vault, "In/Plan.md", "tmp"), rename(vault, "tmp", "In/Plan.md")), "In/Plan.md"],
]) {
  for (const mode of ["exchange", "rename"]) {
    test(`an edit is undone in a note that was ${why} (${mode})`, async (t) => {
      const session = await serve(t, { "In/Plan.md": PLAN, "Twin.md": PLAN + MORE }, { args: ["--write-mode", mode] });
      const changeId = await session.append("In/Plan.md", MORE);
      await later(session);
      assert.equal((await session.call("get_history", { changeId, path: where })).earlierText, PLAN);
      await session.call("undo", { changeId });
      assert.deepEqual(session.texts(), { [where]: PLAN, "Twin.md": PLAN + MORE });
    });
  }
}

test("a namesake is never taken for a note that has gone", async (t) => {
  const { vault, call, refusal, append, change, texts } = await serve(t, { "Plan.md": PLAN, "Old/Plan.md": PLAN + MORE });
  const changeId = await append("Plan.md", MORE);
  rename(vault, "Plan.md", "Goals.md");
  vault.write("Plan.md", PLAN + MORE);
  await call("undo", { changeId });
  assert.deepEqual(texts(), { "Goals.md": PLAN, "Plan.md": PLAN + MORE, "Old/Plan.md": PLAN + MORE });

  const again = await change(...replace("Plan.md", "Dig", "Rake"));
  fs.rmSync(vault.file("Plan.md"));
  assert.deepEqual((await refusal("undo", { changeId: again })).files, ["Plan.md"]);
  assert.equal((await call("get_history", { changeId: again, path: "Plan.md" })).earlierText, PLAN + MORE);
});

test("creations, moves and deletes are undone after their folder was renamed", async (t) => {
  const files = { "In/A.md": "a\n", "In/B.md": "b\n", "Box/C.md": "c\n" };
  const { vault, call, change, move, texts } = await serve(t, files, { answer: YES, env: { OBSIDIAN_ENABLE_DELETE: "true" } });
  const deleted = await change("delete_note", { target: "In/B.md" });
  const renamed = await move("In/A.md", "In/Z.md");
  const created = await change("write_note", { target: "In/New.md", content: "Some words.\n" });
  const moved = await move("Box", "Crate");
  await move("In", "Out");
  rename(vault, "Crate", "Chest");
  vault.write("Chest/D.md", "d\n");
  for (const changeId of [deleted, renamed, created, moved]) await call("undo", { changeId });
  assert.deepEqual(texts(), { "Out/A.md": "a\n", "Out/B.md": "b\n", "Box/C.md": "c\n", "Box/D.md": "d\n" });
});

test("through takes back a change and all later ones as one, around a person's work", async (t) => {
  const files = { "Plan.md": PLAN, "Menu.md": "[[Plan]]\n", "Old.md": "old\n" };
  const { vault, call, refusal, change, append, move, texts, questions } = await serve(t, files, { answer: YES, env: { OBSIDIAN_ENABLE_DELETE: "true" } });
  const kept = await append("Menu.md", "Kept.\n");
  const through = await append("Plan.md", MORE);
  await move("Plan.md", "Garden/Goals.md");
  await change("write_note", { target: "New.md", content: "New.\n" });
  await append("New.md", "Newer.\n");
  await append("Old.md", "older\n");
  await call("undo", { changeId: await change("delete_note", { target: "Menu.md" }) });
  await change("delete_note", { target: "Old.md" });
  vault.write("Garden/Goals.md", "Mine.\n" + PLAN + MORE);
  const last = texts();
  assert.equal((await refusal("undo", {})).reason, "invalid_arguments");
  assert.equal((await refusal("undo", { through: "0" })).reason, "change_missing");
  assert.equal((await refusal("undo", { through, newest: through })).message, "Another change was made after the preview.");

  questions.length = 0;
  const undo = await call("undo", { through });
  assert.deepEqual(texts(), { ...files, "Plan.md": "Mine.\n" + PLAN, "Menu.md": "[[Plan]]\nKept.\n" });
  assert.deepEqual([undo.changeCount, undo.merged, questions], [6, ["Plan.md"], []]);
  const { changes } = await call("get_history", {});
  assert.deepEqual(changes.filter((each) => !each.undone && each.tool !== "obsidian_undo").map((each) => each.changeId), [kept]);
  await call("undo", { changeId: undo.changeId });
  assert.deepEqual(texts(), last);
});

test("skipConflicts undoes what it can, and the rest can follow later", async (t) => {
  const { vault, call, batch, texts } = await serve(t, { "A.md": "It is red.\n", "B.md": "b\n", "C.md": "c\n" });
  const changeId = await batch(replace("A.md", "red", "blue"), ["append_to_note", { target: "B.md", content: "more\n" }], ["move_path", { source: "C.md", destination: "D.md" }]);
  vault.write("A.md", "It was blue.\n");
  assert.deepEqual((await call("undo", { changeId, skipConflicts: true })).skipped, ["A.md"]);
  assert.deepEqual(texts(), { "A.md": "It was blue.\n", "B.md": "b\n", "C.md": "c\n" });
  const [entry] = (await call("get_history", { changeId })).changes;
  assert.deepEqual([entry.undone, entry.partlyUndone], [false, true]);
  vault.write("A.md", "It is blue.\n");
  await call("undo", { changeId });
  assert.deepEqual(texts(), { "A.md": "It is red.\n", "B.md": "b\n", "C.md": "c\n" });
  assert.ok((await call("get_history", { changeId })).changes[0].undone);
});

test("skipConflicts neither loses moved text nor breaks the links of a move that it skips", async (t) => {
  const { vault, call, batch, texts } = await serve(t, { "A.md": "One.\nThe only copy.\nTwo.\n", "Soup.md": "s\n", "Menu.md": "[[Soup]]\n" });
  const changeId = await batch(
    replace("A.md", "The only copy.", "See the part."),
    ["write_note", { target: "Part.md", content: "The only copy.\n" }],
    ["move_path", { source: "Soup.md", destination: "Broth.md" }],
    ["append_to_note", { target: "Menu.md", content: "Added.\n" }],
  );
  vault.write("A.md", "One.\nSee the other part.\nTwo.\n");
  vault.write("Soup.md", "another\n");
  const before = texts();
  assert.deepEqual((await call("undo", { changeId, skipConflicts: true })).skipped, ["A.md", "Part.md", "Soup.md"]);
  assert.deepEqual(texts(), { ...before, "Menu.md": "[[Broth]]\n" });
});

test("a file's earlier text comes in pages, also from the trash", async (t) => {
  const long = Array.from({ length: 4000 }, (_, line) => `Zeile ${line} über\r\n`).join("") + "語".repeat(30_000);
  const { vault, call, change } = await serve(t, { "A.md": long, "Box/B.md": "boxed\n" }, { answer: YES, env: { OBSIDIAN_ENABLE_DELETE: "true" } });
  const changeId = await change("write_note", { target: "A.md", content: "Short.\n", overwrite: true });
  let text = "";
  for (let page = {}; page; ) {
    const reply = await call("get_history", { changeId, path: "A.md", ...page });
    assert.ok(JSON.stringify(reply).length < 50_000);
    text += reply.earlierText;
    page = reply.nextCursor && { cursor: reply.nextCursor };
  }
  assert.equal(text, long);
  assert.equal(runProgram(vault, ["history", vault.path, "--change", changeId, "--path", "A.md", "--text"]).stdout, long);
  const deleted = await change("delete_folder", { path: "Box" });
  assert.equal((await call("get_history", { changeId: deleted, path: "Box/B.md" })).earlierText, "boxed\n");
  assert.equal((await call("get_history", { changeId: deleted, path: "Box" })).earlierText, undefined);
});

test("summaries say what changed, and forget a note that is erased", async (t) => {
  const { call, append, batch, change } = await serve(t, { "A.md": "a\n", "B.md": "It is red.\n", "C.md": "" }, { answer: YES, env: { OBSIDIAN_ENABLE_DELETE: "true" } });
  const summaries = async () => (await call("get_history", {})).changes.map((each) => each.summary);
  await append("A.md", "- Call Ann\n- Call Bob\n");
  await batch(replace("B.md", "red", "blue"), ["move_path", { source: "C.md", destination: "D.md" }]);
  const [batched, appended] = await summaries();
  assert.match(appended, /: A\.md \(\+2 lines “- Call Ann - Call Bob”\)$/);
  assert.match(batched, /: B\.md \(\+1 -1 lines “It is blue\.”\); Move "C\.md" to "D\.md"$/);
  await change("delete_note", { target: "A.md", permanent: true });
  assert.match((await summaries()).at(-1), /: A\.md \(\+2 lines\)$/);
});

test("the shell undoes through a change, and names what it skipped", async (t) => {
  const { vault, change, append, texts } = await serve(t, { "A.md": "It is red.\n", "B.md": "b\n" });
  const id = await change(...replace("A.md", "red", "blue"));
  await append("B.md", "more\n");
  vault.write("A.md", "It was blue.\n");
  assert.equal(runProgram(vault, ["undo", id, vault.path, "--through"]).status, 1);
  assert.match(runProgram(vault, ["undo", id, vault.path, "--through", "--skip-conflicts"]).stdout, /skipped +A\.md\n +modified +B\.md/);
  assert.deepEqual(texts(), { "A.md": "It was blue.\n", "B.md": "b\n" });
  assert.match(runProgram(vault, ["history", vault.path]).stdout, /\(partly undone\)/);
});

const REWRITTEN = "Nothing of what it said.\n";
for (const [why, leave] of [
  ["moved", (vault) => rename(vault, "In/Pay.md", "Private/Pay.md")],
  ["renamed and rewritten", (vault) => (rename(vault, "In/Pay.md", "Private/X.md"), vault.write("Private/X.md", REWRITTEN))],
  ["moved with its folder", (vault) => rename(vault, "In", "Private/Old")],
  ["moved, and its name taken", (vault) => (rename(vault, "In/Pay.md", "Private/X.md"), vault.write("In/Pay.md", REWRITTEN))],
  ["resent under another name", (vault) => (resend(vault, "In/Pay.md", "Private/X.md"), vault.write("Private/X.md", REWRITTEN))],
  ["resent, and its name taken", (vault) => (resend(vault, "In/Pay.md", "Private/Pay.md"), vault.write("In/Pay.md", REWRITTEN))],
]) {
  test(`the history hides a note that was ${why} out of scope in Obsidian`, async (t) => {
    const files = { "Open.md": "", "Private/Other.md": "" };
    const { vault, call, refusal, change, append } = await serve(t, files, { env: { OBSIDIAN_DENY_PATHS: "Private" } });
    const open = await append("Open.md", "Public.\n");
    const ids = [await change("write_note", { target: "In/Pay.md", content: "My salary.\n" }), await append("In/Pay.md", "And bonus.\n")];
    leave(vault);
    rename(vault, "Open.md", "Still open.md");
    assert.deepEqual((await call("get_history", {})).changes.map((each) => each.changeId), [open]);
    for (const changeId of ids) {
      for (const [tool, args] of [["get_history", { changeId }], ["get_history", { changeId, path: "In/Pay.md" }], ["undo", { changeId }], ["undo", { through: changeId }]]) {
        assert.equal((await refusal(tool, args)).reason, "change_missing");
      }
    }
  });
}

test("an undo puts a script back, and never anything else in its place", async (t) => {
  const settings = ".phone/plugins/obsidian-excalidraw-plugin/data.json";
  const files = { ".obsidian/app.json": "{}", [settings]: "{}", "Boot/Start.md": "// [[Guide]]\n", "Guide.md": "", "Early.md": "mine();\n", "Late.md": "mine();\n" };
  const { vault, call, refusal, change, append, move } = await serve(t, files);
  const early = [await change(...replace("Early.md", "mine", "good")), await move("Late.md", "Aside.md")];
  const name = (startupScriptPath) => vault.write(settings, JSON.stringify({ startupScriptPath, scriptFolderPath: "Boot" }));
  for (const [index, script] of ["Early.md", "Late.md"].entries()) {
    name(script);
    assert.equal((await refusal("undo", { changeId: early[index] })).subreason, "script_path");
  }
  const before = vault.snapshot();
  await call("undo", { changeId: await move("Guide.md", "Manual.md") });
  await call("undo", { changeId: await move("Boot", "Away") });
  assert.deepEqual(vault.snapshot(), before);

  const changeId = await move("Boot", "Away");
  for (const target of ["Away/Start.md", "Away/New.md"]) {
    const written = await append(target, "mine();\n");
    assert.equal((await refusal("undo", { changeId })).subreason, "script_path");
    await call("undo", { changeId: written });
  }
  await call("undo", { through: changeId });
  assert.deepEqual(vault.snapshot(), before);
});
