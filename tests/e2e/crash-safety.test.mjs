// The real binary, killed and raced.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { modern, toolCall } from "./support/raw.mjs";
import { binary, makeVault } from "./support/vault.mjs";

const NOTES = 300;
const note = (index, hub) => `# Note ${index}\n\nSee [[${hub}]].\n${"Some more text.\n".repeat(50)}`;

function linkedVault(hub) {
  const files = { [`${hub}.md`]: "# Hub\n" };
  for (let index = 0; index < NOTES; index++) files[`Folder ${index % 3}/${index}.md`] = note(index, hub);
  return files;
}

const textsOf = (vault) =>
  Object.fromEntries(Object.entries(vault.snapshot()).map(([name, bytes]) => [name, bytes.toString()]));
const inodesOf = (vault) => Object.keys(vault.snapshot()).map((name) => fs.statSync(vault.file(name)).ino);

// Starts moving the hub, and kills the server at the given event in one of the folders.
async function killDuringMove(vault, eventNumber) {
  const server = await connect(vault);
  let events = 0;
  const watcher = fs.watch(vault.file("Folder 0"), () => {
    if (++events === eventNumber && server.transport.pid) process.kill(server.transport.pid, "SIGKILL");
  });
  const moved = server.result("move_path", { source: "Hub.md", destination: "Centre.md" });
  const acknowledged = await moved.then((reply) => !reply.isError, () => false);
  watcher.close();
  await server.close();
  return acknowledged;
}

test("a server killed during a move leaves no torn note, and the next one recovers", async (t) => {
  const [before, after] = [linkedVault("Hub"), linkedVault("Centre")];
  let interrupted = 0;
  for (const eventNumber of [1, 100, 250, 400, 550, 700, 850, 1000]) {
    const vault = makeVault(t, before);
    const inodes = inodesOf(vault);
    const acknowledged = await killDuringMove(vault, eventNumber);

    const wreck = textsOf(vault);
    if (Object.keys(wreck).some((name) => name.includes(".vaultcarver"))) interrupted++;
    for (const name of Object.keys(before).filter((path) => path !== "Hub.md")) {
      assert.ok([before[name], after[name]].includes(wreck[name]), `${name} is torn`);
    }

    await (await connect(vault)).close();
    const stands = acknowledged || vault.exists("Centre.md");
    assert.deepEqual(textsOf(vault), stands ? after : before);
    if (!stands) assert.deepEqual(inodesOf(vault), inodes);
  }
  assert.ok(interrupted > 0);
  t.diagnostic(`${interrupted} of 8 kills struck while notes were being replaced`);
});

test("two servers with 100 appends each in flight lose none", async (t) => {
  const vault = makeVault(t, { "Log.md": "" });
  const servers = [await connect(vault), await connect(vault, { env: { XDG_STATE_HOME: `${vault.home}/other` } })];
  const lines = Array.from({ length: 200 }, (_, index) => `line ${index}`);
  await Promise.all(
    lines.map((line, index) => servers[index % 2].call("append_to_note", { target: "Log.md", content: `${line}\n` })),
  );
  assert.deepEqual(vault.read("Log.md").trimEnd().split("\n").sort(), lines.sort());
  assert.deepEqual(Object.keys(vault.snapshot()), ["Log.md"]);
});

test("SIGTERM after the input's end, and Ctrl-C in a shell, leave no half of a move", async (t) => {
  const move = { source: "Hub.md", destination: "Centre.md" };
  const ways = [
    ["SIGTERM", [], `${JSON.stringify(modern(toolCall(1, "move_path", move)))}\n`],
    ["SIGINT", ["call", "move_path", JSON.stringify(move)], ""],
  ];
  for (const [signal, args, input] of ways) {
    const vault = makeVault(t, linkedVault("Hub"));
    const child = spawn(binary, [...args, vault.path], { env: vault.env, stdio: ["pipe", "ignore", "ignore"] });
    const watcher = fs.watch(vault.file("Folder 0")).once("change", () => child.kill(signal));
    child.stdin.end(input);
    const [, killedBy] = await once(child, "exit");
    watcher.close();
    assert.ok(child.killed || vault.exists("Centre.md"), "the move never began");
    assert.deepEqual(textsOf(vault), linkedVault(vault.exists("Hub.md") ? "Hub" : "Centre"), `${signal} ${killedBy}`);
  }
});

test("a client that never reads the log is still answered", async (t) => {
  const vault = makeVault(t);
  const calls = Array.from({ length: 20_000 }, (_, id) => JSON.stringify(modern(toolCall(id, "list_notes", {}))));
  const child = spawn(binary, [vault.path], { env: vault.env, timeout: 600_000, killSignal: "SIGKILL" });
  child.stdin.end(calls.join("\n"));
  const replies = Buffer.concat(await child.stdout.toArray()).toString().trim().split("\n");
  assert.equal(replies.filter((line) => JSON.parse(line).result?.structuredContent.entries).length, calls.length);
});
