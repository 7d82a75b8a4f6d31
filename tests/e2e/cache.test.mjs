// The index on disk: used when it is true, and never otherwise.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, YES } from "./support/client.mjs";
import { binary, makeVault, readTree, runProgram } from "./support/vault.mjs";

// Enough words for the segment to be mapped rather than read.
const MANY_WORDS = Array.from({ length: 6000 }, (_, number) => `filler${number}`).join(" ");
const NOTES = {
  "Garden.md": "roses #plants",
  "Shed/Tools.md": "spade",
  "Barn/Tools.md": "plough",
  "Private/Diary.md": "roses zanzibar",
  "Long.md": MANY_WORDS,
};

const cachesOf = (vault) => path.join(vault.home, ".cache/vaultcarver/vaults");
const cacheEntries = (vault) => fs.readdirSync(cachesOf(vault), { recursive: true }).sort().map((name) => path.join(cachesOf(vault), name));
const segmentsOf = (vault) => cacheEntries(vault).filter((name) => name.endsWith(".segment"));
const cacheHolds = (vault, word) => Object.values(readTree(cachesOf(vault))).some((bytes) => bytes.includes(word));

const found = async ({ call }, query) => (await call("search_notes", { mode: "query", query })).result.hits.map((hit) => hit.filename).sort();

// The hits of each query, from a server that starts and stops.
async function foundAfterStart(vault, queries, options) {
  const session = await connect(vault, options);
  const answers = [];
  for (const query of queries) answers.push(await found(session, query));
  await session.close();
  return answers;
}

// A file saved within a clock tick of being read is always read again.
async function settledVault(t, notes = NOTES) {
  const vault = makeVault(t, notes);
  await sleep(50);
  return vault;
}

async function cachedVault(t) {
  const vault = await settledVault(t);
  assert.deepEqual(await foundAfterStart(vault, ["spade"]), [["Shed/Tools.md"]]);
  return vault;
}

async function until(holds) {
  for (let tries = 0; !holds(); ++tries) {
    assert.ok(tries < 1500, "it never happened");
    await sleep(20);
  }
}

test("later servers share the first one's files, which only their owner can open", async (t) => {
  const vault = await cachedVault(t);
  const before = readTree(cachesOf(vault));
  assert.equal(segmentsOf(vault).length, 1);
  const servers = [await connect(vault), await connect(vault)];
  for (const server of servers) {
    assert.deepEqual(await found(server, "roses"), ["Garden.md", "Private/Diary.md"]);
    assert.ok(fs.readFileSync(`/proc/${server.transport.pid}/maps`, "utf8").includes(segmentsOf(vault)[0]));
  }
  assert.deepEqual(readTree(cachesOf(vault)), before);
  for (const entry of cacheEntries(vault)) assert.equal(fs.statSync(entry).mode & 0o077, 0, entry);

  await servers[0].call("append_to_note", { target: "Garden.md", content: "tulips" });
  assert.deepEqual(await found(servers[1], "tulips"), ["Garden.md"]);
});

test("what changed while no server ran is seen by the first call", async (t) => {
  const vault = await cachedVault(t);
  const times = path.join(vault.scratch, "times");
  execFileSync("touch", ["-r", vault.file("Garden.md"), times]);
  vault.write("Garden.md", "lilac #shrubs");
  execFileSync("touch", ["-r", times, vault.file("Garden.md")]);
  for (const [from, to] of [["Shed", "Spare"], ["Barn", "Shed"], ["Spare", "Barn"]]) fs.renameSync(vault.file(from), vault.file(to));
  fs.rmSync(vault.file("Private"), { recursive: true });
  vault.write("New.md", "zanzibar");
  assert.deepEqual(await foundAfterStart(vault, ["lilac", "tag:plants", "spade", "zanzibar", "file:Diary"]), [["Garden.md"], [], ["Barn/Tools.md"], ["New.md"], []]);

  vault.write(".obsidian/app.json", JSON.stringify({ userIgnoreFilters: ["Long"] }));
  assert.deepEqual(await foundAfterStart(vault, ["filler77"]), [[]]);
  vault.write(".obsidian/app.json", "{}");
  assert.deepEqual(await foundAfterStart(vault, ["filler77"]), [["Long.md"]]);
});

const DAMAGE = {
  "cut short": (file) => fs.truncateSync(file, fs.statSync(file).size >> 1),
  emptied: (file) => fs.writeFileSync(file, ""),
  overwritten: (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size, 0xff), { flag: "r+" }),
  "altered in one word": (file) => fs.writeFileSync(file, fs.readFileSync(file, "latin1").replaceAll("spade", "spode"), "latin1"),
  removed: (file) => fs.rmSync(file),
};

for (const [how, damage] of Object.entries(DAMAGE)) {
  test(`a segment ${how} harms neither a running server nor the next`, async (t) => {
    const vault = await cachedVault(t);
    const running = await connect(vault);
    await found(running, "roses");
    const [damaged] = segmentsOf(vault);
    damage(damaged);
    assert.deepEqual([await found(running, "spade"), await found(running, "filler5999")], [["Shed/Tools.md"], ["Long.md"]]);
    assert.deepEqual(await foundAfterStart(vault, ["spade"]), [["Shed/Tools.md"]]);
    assert.deepEqual(segmentsOf(vault).map((name) => name === damaged), [false]);
  });
}

test("another build of the program uses none of it, and a copy of this one all", async (t) => {
  const vault = await cachedVault(t);
  const [first] = segmentsOf(vault);
  const copy = path.join(vault.scratch, "vaultcarver");
  const search = () => execFileSync(copy, ["call", "obsidian_search_notes", '{"mode":"text","query":"spade"}'], { env: { ...vault.env, OBSIDIAN_VAULT_PATH: vault.path }, encoding: "utf8" });
  fs.copyFileSync(binary, copy);
  assert.match(search(), /Shed\/Tools.md/);
  assert.deepEqual(segmentsOf(vault), [first]);
  fs.appendFileSync(copy, "more");
  assert.match(search(), /Shed\/Tools.md/);
  assert.deepEqual(segmentsOf(vault).map((name) => name === first), [false]);
});

test("without a cache that is safe and wanted, the answers are the same and nothing is left", async (t) => {
  const vault = await settledVault(t);
  const [blocked, shared] = ["blocked", "shared"].map((name) => path.join(vault.scratch, name));
  fs.writeFileSync(blocked, "");
  fs.mkdirSync(`${shared}/vaults`, { recursive: true });
  fs.chmodSync(`${shared}/vaults`, 0o777);
  const before = readTree(vault.scratch);
  for (const args of [["--no-cache"], ["--cache-dir", blocked], ["--cache-dir", shared], ["--cache-dir", vault.file("Cache")]]) {
    assert.deepEqual(await foundAfterStart(vault, ["spade"], { args }), [["Shed/Tools.md"]]);
    assert.deepEqual(readTree(vault.scratch), before, args.join(" "));
  }
});

test("a narrower scope neither sees nor spoils a wider one's", async (t) => {
  const vault = await cachedVault(t);
  const [wide] = segmentsOf(vault);
  const only = { OBSIDIAN_READ_PATHS: "Garden.md" };
  for (const [env, roses] of [
    [{ ...only, OBSIDIAN_WRITE_PATHS: "Private" }, ["Garden.md", "Private/Diary.md"]],
    [only, ["Garden.md"]],
    [{ OBSIDIAN_DENY_PATHS: "Private" }, ["Garden.md"]],
  ]) {
    const narrow = await connect(vault, { env });
    assert.deepEqual(await found(narrow, "roses"), roses);
    assert.ok(!fs.readFileSync(`/proc/${narrow.transport.pid}/maps`, "utf8").includes(wide));
  }
  assert.equal(segmentsOf(vault).length, 4);
  assert.equal(segmentsOf(vault).filter((name) => fs.readFileSync(name).includes("zanzibar")).length, 2);
});

test("a permanent delete purges every scope's cache, and running servers save only what is left", async (t) => {
  const vault = await cachedVault(t);
  const other = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Barn" } });
  assert.deepEqual(await found(other, "zanzibar"), ["Private/Diary.md"]);
  const deleter = await connect(vault, { args: ["--enable-delete", "--no-cache"], answer: YES });
  await deleter.call("delete_note", { target: "Private/Diary.md", permanent: true });
  assert.ok(!cacheHolds(vault, "zanzibar"));

  assert.deepEqual(await found(other, "zanzibar"), []);
  await until(() => segmentsOf(vault).length > 0);
  await other.close();
  assert.deepEqual(["spade", "zanzibar", "Diary"].map((word) => cacheHolds(vault, word)), [true, false, false]);
});

test("a segment that a permanent delete did not touch is saved again whole", async (t) => {
  const vault = await cachedVault(t);
  vault.write("Secret.md", "password");
  const deleter = await connect(vault, { args: ["--enable-delete"], answer: YES });
  assert.deepEqual(await found(deleter, "password"), ["Secret.md"]);
  await deleter.call("delete_note", { target: "Secret.md", permanent: true });
  assert.deepEqual(await found(deleter, "password"), []);
  await until(() => segmentsOf(vault).length > 0);
  await deleter.close();
  const saved = segmentsOf(vault);
  const next = await connect(vault);
  assert.deepEqual([await found(next, "tag:plants"), await found(next, "file:Long")], [["Garden.md"], ["Long.md"]]);
  assert.ok(fs.readFileSync(`/proc/${next.transport.pid}/maps`, "utf8").includes(saved[0]));
});

test("files do not pile up: not from short commands, and not from vaults long unused", async (t) => {
  const vault = await cachedVault(t);
  const unused = cacheEntries(vault);
  const longAgo = new Date(Date.now() - 31 * 24 * 3600 * 1000);
  for (const entry of unused) fs.utimesSync(entry, longAgo, longAgo);
  fs.mkdirSync(path.join(cachesOf(vault), "mine"));

  const next = await settledVault(t, { "A.md": "word" });
  const env = { HOME: vault.home, OBSIDIAN_VAULT_PATH: next.path };
  for (let run = 1; run <= 12; ++run) {
    next.write(`${run}.md`, "word");
    await sleep(40);
    const { stdout } = runProgram(next, ["call", "obsidian_search_notes", '{"mode":"text","query":"word"}'], { env });
    assert.match(stdout, new RegExp(`"totalCount": ?${run + 1}\\b`));
  }
  assert.deepEqual(unused.filter((entry) => fs.existsSync(entry)), []);
  assert.ok(fs.existsSync(path.join(cachesOf(vault), "mine")));
  assert.ok(segmentsOf(vault).length < 8);
});
