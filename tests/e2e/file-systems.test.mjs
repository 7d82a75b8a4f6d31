// Vaults on network shares and other volumes, with hard links, and with folders mounted in them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connect, connectThrough, YES } from "./support/client.mjs";
import { binary, makeVault, root } from "./support/vault.mjs";

const at = (name) => ({ type: "path", path: name });
const append = (name, content) => ({ target: at(name), content });
const textsOf = (vault) => Object.fromEntries(Object.entries(vault.snapshot()).map(([name, bytes]) => [name, `${bytes}`]));

function connectToShare(vault, share, args = []) {
  const shim = path.join(vault.scratch, "share-shim.so");
  execFileSync("cc", ["-shared", "-fPIC", "-o", shim, path.join(root, "tests/e2e/support/share-shim.c")]);
  return connect(vault, { args, env: { LD_PRELOAD: shim, SHARE: share, ASAN_OPTIONS: "verify_asan_link_order=0" } });
}

for (const [share, mode] of [
  ["", "exchange"],
  ["smb", "exchange"],
  ["smb nolinks", "exchange"],
  ["hostile", "exchange"],
  ["smb", "rename"],
  ["hostile", "rename"],
]) {
  test(`an edit and its undo where names cannot be exchanged: "${share}", by ${mode}`, async (t) => {
    const vault = makeVault(t, { "Note.md": "Years of thought.\n" });
    // A handle that is not the server's keeps the inode's number from being given out again.
    const held = fs.openSync(vault.file("Note.md"));
    t.after(() => fs.closeSync(held));
    const identity = ({ ino, birthtimeMs }) => mode === "exchange" && { ino, birthtimeMs };
    const first = identity(fs.statSync(vault.file("Note.md")));
    const server = await connectToShare(vault, share, ["--write-mode", mode]);

    const { changeId } = await server.call("append_to_note", append("Note.md", "More.\n"));
    assert.deepEqual(textsOf(vault), { "Note.md": "Years of thought.\nMore.\n" });
    assert.deepEqual(identity(fs.statSync(vault.file("Note.md"))), first);
    await server.call("undo", { changeId });
    assert.deepEqual(textsOf(vault), { "Note.md": "Years of thought.\n" });
    assert.deepEqual(identity(fs.statSync(vault.file("Note.md"))), first);
  });
}

for (const mode of ["exchange", "rename"]) {
  test(`a note that a share removed and would not take back returns at the next start, by ${mode}`, async (t) => {
    const vault = makeVault(t, { "Note.md": "Years of thought.\n" });
    const server = await connectToShare(vault, "hostile stuck", ["--write-mode", mode]);
    assert.equal((await server.refusal("append_to_note", append("Note.md", "More.\n"))).reason, "io_error");
    assert.equal((await server.refusal("append_to_note", append("Note.md", "More.\n"))).reason, "recovery_pending");
    await server.close();
    await connect(vault);
    assert.deepEqual(textsOf(vault), { "Note.md": "Years of thought.\n" });
  });

  test(`a batch that appends to two hard links of one note keeps both appends, by ${mode}`, async (t) => {
    const vault = makeVault(t, { "A.md": "First.\n" });
    fs.linkSync(vault.file("A.md"), vault.file("B.md"));
    const server = await connect(vault, { args: ["--write-mode", mode] });
    const operations = [append("A.md", "A long line for A.\n"), append("B.md", "For B.\n")]
      .map((args) => ({ tool: "obsidian_append_to_note", arguments: args }));
    const { changeId } = await server.call("apply_batch", { operations });
    const both = "First.\nA long line for A.\nFor B.\n";
    assert.deepEqual(textsOf(vault), { "A.md": both, "B.md": both });
    assert.equal(fs.statSync(vault.file("A.md")).nlink, mode === "exchange" ? 2 : 1);
    await server.call("undo", { changeId });
    assert.deepEqual(textsOf(vault), { "A.md": "First.\n", "B.md": "First.\n" });
  });
}

for (const [notes, firstChange] of [
  [2, (vault) => vault.write("Box/0.md", "tulips, at last")],
  [400, (vault, server) => server.call("append_to_note", append("Box/0.md", "tulips"))],
]) {
  test(`a search of ${notes} notes stays true where change events never arrive`, async (t) => {
    const vault = makeVault(t, Object.fromEntries(Array.from({ length: notes }, (_, number) => [`Box/${number}.md`, "roses"])));
    const server = await connectToShare(vault, "deaf");
    const count = async () => (await server.call("search_notes", { mode: "text", query: "tulips" })).result.totalCount;
    assert.equal(await count(), 0);
    await firstChange(vault, server);
    assert.equal(await count(), 1);
    vault.write("Far/New.md", "tulips");
    assert.equal(await count(), 2);
  });
}

const mayMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
const withMounts = { skip: !mayMount && "this user may not have a mount table of their own" };

// A server with its own mount table, in which `script` has run. `inside` runs a command there.
async function connectWithMounts(vault, script, args = []) {
  const transport = new StdioClientTransport({
    command: "unshare",
    args: ["-rm", "sh", "-ec", `${script}; exec "$@"`, "sh", binary, ...args],
    env: { ...vault.env, OBSIDIAN_ENABLE_DELETE: "true" },
    cwd: vault.scratch,
    stderr: "ignore",
  });
  const server = await connectThrough(transport, { answer: YES });
  vault.beforeRemoval(server.close);
  const inside = (...command) =>
    execFileSync("nsenter", ["-t", `${transport.pid}`, "-U", "-m", "--preserve-credentials", ...command], { encoding: "utf8" });
  return { ...server, inside };
}

test("links in a folder that is mounted after the start follow a move", withMounts, async (t) => {
  const vault = makeVault(t, { "Hub.md": "# Hub\n", "Work notes/Covered.md": "[[Hub]]\n" });
  const drive = path.join(vault.scratch, "drive");
  fs.mkdirSync(drive);
  fs.writeFileSync(path.join(drive, "Plan.md"), "See [[Hub]].\n");
  const server = await connectWithMounts(vault, "true", [vault.path]);
  await server.call("check_vault");

  server.inside("mount", "--bind", drive, vault.file("Work notes"));
  await server.call("move_path", { source: "Hub.md", destination: "Centre.md" });
  assert.equal(fs.readFileSync(path.join(drive, "Plan.md"), "utf8"), "See [[Centre]].\n");

  server.inside("umount", vault.file("Work notes"));
  vault.write("Work notes/Covered.md", "[[Centre]]\n");
  await server.call("move_path", { source: "Centre.md", destination: "Core.md" });
  assert.equal(vault.read("Work notes/Covered.md"), "[[Core]]\n");
});

test("a volume's trash names a note from the volume's top", withMounts, async (t) => {
  const vault = makeVault(t);
  const script = "mount -t tmpfs none vault; mkdir -p 'vault/My vault/.obsidian'; echo old > 'vault/My vault/Old.md'";
  const server = await connectWithMounts(vault, script, [vault.file("My vault")]);
  const { changeId } = await server.call("delete_note", { target: at("Old.md") });
  assert.match(server.inside("cat", vault.file(".Trash-0/info/Old.md.trashinfo")), /^Path=My%20vault\/Old\.md$/m);
  await server.call("undo", { changeId });
  assert.equal(server.inside("cat", vault.file("My vault/Old.md")), "old\n");
});

test("a cache on a full disk is done without", withMounts, async (t) => {
  const vault = makeVault(t, { "Long.md": Array.from({ length: 6000 }, (_, number) => `filler${number}`).join(" ") });
  const cache = path.join(vault.scratch, "cache");
  fs.mkdirSync(cache);
  const server = await connectWithMounts(vault, "mount -t tmpfs -o size=16k none cache", [vault.path, "--cache-dir", cache]);
  assert.equal((await server.call("search_notes", { mode: "text", query: "filler5999" })).result.totalCount, 1);
  assert.equal(server.inside("find", cache, "-type", "f", "-printf", "%f\n"), "era\n");
});
