// Several vaults in one server.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect, YES } from "./support/client.mjs";
import { startObsidian } from "./support/obsidian.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

function twoVaults(t) {
  const files = (name) => ({ "Plan.md": `${name} plan\n`, "Private/Key.md": `${name} key\n`, "Open/A.md": "[[Plan]]\n" });
  const [work, home] = ["work", "home"].map((name) => makeVault(t, files(name)));
  const flags = ["--vault", `work=${work.path}`, "--vault", `home=${home.path}`];
  return { work, home, flags };
}

test("each call works in the vault that it names, by default the first", async (t) => {
  const { work, home, flags } = twoVaults(t);
  const session = await connect(work, { vaults: flags });
  for (const { name, inputSchema } of session.tools) {
    assert.deepEqual(inputSchema.properties.vault, { type: "string", enum: ["work", "home"], default: "work" }, name);
  }
  assert.match(session.client.getInstructions(), /Vaults: work, home\./);

  await session.call("append_to_note", { target: "Plan.md", content: "first" });
  const { changeId } = await session.call("move_path", { source: "Plan.md", destination: "Aim.md", vault: "HOME" });
  assert.deepEqual([work.read("Plan.md"), work.read("Open/A.md")], ["work plan\nfirst\n", "[[Plan]]\n"]);
  assert.deepEqual([home.read("Aim.md"), home.read("Open/A.md")], ["home plan\n", "[[Aim]]\n"]);

  const found = async (vault) => (await session.call("search_notes", { mode: "text", query: "home", vault })).result.totalCount;
  assert.deepEqual([await found("work"), await found("home")], [0, 2]);
  const changes = async (vault) => (await session.call("get_history", { vault })).changes.map(({ tool }) => tool);
  assert.deepEqual([await changes("work"), await changes("home")], [["obsidian_append_to_note"], ["obsidian_move_path"]]);
  await session.refusal("undo", { changeId });
  await session.call("undo", { changeId, vault: "home" });
  assert.equal(home.read("Plan.md"), "home plan\n");

  const unknown = await session.refusal("get_note", { target: "Plan.md", vault: "hmoe" });
  assert.deepEqual([unknown.message, unknown.hint], ['There is no vault "hmoe".', "Pass as `vault` one of: work, home."]);
});

test("a batch stays in one vault", async (t) => {
  const { work, home, flags } = twoVaults(t);
  const session = await connect(work, { vaults: flags });
  const step = (vault) => ({ tool: "obsidian_append_to_note", arguments: { target: "Plan.md", content: "more", vault } });
  const mixed = await session.refusal("apply_batch", { operations: [step(), step("home")] });
  assert.equal(mixed.message, 'This batch is for the vault "work", but a step names "home".');
  await session.call("apply_batch", { operations: [step(), step("home")], vault: "home" });
  assert.deepEqual([work.read("Plan.md"), home.read("Plan.md")], ["work plan\n", "home plan\nmore\nmore\n"]);
});

test("a question names its vault, and the consent holds for no other", async (t) => {
  const { work, home, flags } = twoVaults(t);
  const asked = await connect(work, { vaults: flags, args: ["--enable-delete"], answer: YES });
  await asked.call("delete_note", { target: "Open/A.md", vault: "home" });
  assert.match(asked.questions[0], /^In the vault "home": Delete /);
  assert.deepEqual([work.exists("Open/A.md"), home.exists("Open/A.md")], [true, false]);

  const session = await connect(work, { vaults: flags, args: ["--enable-delete", "--confirm-fallback=trash"] });
  const { confirmToken } = await session.refusal("delete_note", { target: "Plan.md", vault: "home" });
  assert.equal((await session.refusal("delete_note", { target: "Plan.md", confirmToken })).reason, "conflict");
  assert.ok(work.exists("Plan.md"));
});

test("a scope entry binds every vault, unless it names one", async (t) => {
  const { work, flags } = twoVaults(t);
  const readable = async (args) => {
    const session = await connect(work, { vaults: flags, args });
    const reads = async (vault) => !(await session.result("get_note", { target: "Private/Key.md", format: "content", vault })).isError;
    return [await reads("work"), await reads("home")];
  };
  assert.deepEqual(await readable(["--deny-paths", "Private"]), [false, false]);
  assert.deepEqual(await readable(["--deny-paths", "Home = Private/"]), [true, false]);
  assert.deepEqual(await readable(["--excluded-folders", "work=Private"]), [false, true]);
  assert.deepEqual(await readable(["--read-paths", "work=Open"]), [false, true]);
  assert.deepEqual(await readable(["--read-paths", "Open,work=Private"]), [true, false]);
});

test("the bridge belongs to the first vault", async (t) => {
  const { work, home, flags } = twoVaults(t);
  const obsidian = await startObsidian(t);
  obsidian.active = "Plan.md";
  const session = await connect(work, { vaults: flags, env: obsidian.env });
  const append = { target: { type: "active" }, content: "seen" };
  assert.equal((await session.refusal("append_to_note", { ...append, vault: "home" })).reason, "obsidian_unreachable");
  await session.call("append_to_note", append);
  assert.deepEqual([work.read("Plan.md"), home.read("Plan.md")], ["work plan\nseen\n", "home plan\n"]);
});

test("one vault is served as ever, whether named or with = in its folder's name", async (t) => {
  const vault = makeVault(t, { "A.md": "a\n" });
  const plain = await connect(vault);
  const named = await connect(vault, { vaults: ["--vault", `only=${vault.path}`] });
  assert.deepEqual(named.tools, plain.tools);
  assert.equal(named.client.getInstructions(), plain.client.getInstructions());

  for (const folder of ["x=y", "y"]) {
    fs.mkdirSync(path.join(vault.scratch, folder));
    fs.writeFileSync(path.join(vault.scratch, folder, "N.md"), folder);
  }
  const run = runProgram(vault, ["call", "get_note", '{"target":"N.md","format":"content"}', "--vault", "x=y"], { cwd: vault.scratch });
  assert.equal(JSON.parse(run.stdout).result.content, "x=y");
});

test("a set-up that would leave something open stops the start", (t) => {
  const { work, home, flags } = twoVaults(t);
  const cases = [
    [[...flags, "--deny-paths", "wrok=Private"], /"wrok=Private" names no vault that is served\. Did you mean: "work"/],
    [[...flags, "--deny-paths", "home=Privat"], /home: The deny path "Privat" matches nothing/],
    [[...flags, "--deny-paths", "work=Private;home=Open"], /looks like several/],
    [[...flags, "--read-paths", "home="], /has no path/],
    [[...flags, "--read-paths", "home=../x"], /not a path within the vault/],
    [[...flags, "--vault", `inner=${work.file("Private")}`], /"work" and "inner" share files/],
    [["--vault", work.path, "--vault", home.path], /Two vaults are named "vault"/],
    [[...flags, "--vault", "gone=/no/such/folder"], /gone: There is no vault folder/],
    [[...flags, "--vault", "empty="], /"empty" has no folder/],
  ];
  for (const [args, message] of cases) {
    const run = runProgram(work, args);
    assert.equal(run.status, 2);
    assert.match(run.stderr, message);
  }
});

test("the commands know every vault", (t) => {
  const { work, home, flags } = twoVaults(t);
  const pasted = JSON.parse(runProgram(work, ["config", "cursor", ...flags]).stdout);
  assert.deepEqual(pasted.mcpServers.vaultcarver.args, [`--vault=work=${work.path}`, `--vault=home=${home.path}`]);
  fs.mkdirSync(work.file(".mine"));
  const relative = runProgram(work, ["config", "cursor", work.path, "--config-dir", ".mine", "--model", "m"], { cwd: work.scratch });
  assert.deepEqual(JSON.parse(relative.stdout).mcpServers.vaultcarver.args, [work.path, "--config-dir=.mine", `--model=${work.scratch}/m`]);
  const { stdout } = runProgram(work, ["doctor", ...flags]);
  assert.ok(stdout.includes(`${work.path}: 3 notes`) && stdout.includes(`${home.path}: 3 notes`), stdout);
  const read = runProgram(work, ["call", "get_note", '{"target":"Plan.md","format":"content","vault":"home"}', ...flags]);
  assert.equal(JSON.parse(read.stdout).result.content, "home plan\n");
});
