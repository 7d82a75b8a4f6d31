// Search by meaning: with a stand-in for an embeddings server, and with the real models.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, YES } from "./support/client.mjs";
import { makePdf } from "./support/pdf.mjs";
import { binary, makeVault, readTree } from "./support/vault.mjs";

const NOTES = {
  "Rex.md": "# Walks\n\nThe dog goes out at seven.\n\n# Money\n\nHis insurance is paid yearly.\n",
  "Golf.md": "The car needs new tyres.\n",
  "Private/Diary.md": "A secret about a dog.\n",
};
const DENY = ["--deny-paths", "Private"];

async function listen(t, handle) {
  const server = http.createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

// Its vectors say which of a few topics a text is about. `before(texts)` may wait, or give a status.
async function standIn(t, before = () => {}, topics = [/dog|puppy/, /car|vehicle/, /insurance|premium/, /boat|yacht/]) {
  const texts = [];
  const url = await listen(t, async (request, response) => {
    const { model, input } = await json(request);
    const isRight = request.url === "/v1/embeddings" && model === "topics" && request.headers["content-type"] === "application/json";
    response.statusCode = isRight ? ((await before(input)) ?? 200) : 404;
    texts.push(...input);
    const data = input.map((text, index) => ({ index, embedding: topics.map((topic) => Number(topic.test(text))) }));
    response.end(JSON.stringify({ data: data.reverse() }));
  });
  // Passages have a line for their note's name.
  const takePassages = () => texts.splice(0).filter((text) => text.includes("\n")).sort();
  return { args: ["--embeddings-url", url, "--embeddings-model", "topics"], takePassages };
}

async function until(attempt, isDone) {
  for (const deadline = Date.now() + 250_000; ; await sleep(100)) {
    const reply = await attempt();
    if (isDone(reply)) return reply;
    assert.ok(Date.now() < deadline, JSON.stringify(reply));
  }
}
const askUntil = (session, args, isDone) => until(() => session.call("search_notes", args), isDone);
const askOnceRead = (session, args) => askUntil(session, args, (reply) => reply.result.ranking === "words+meaning" && !reply.notice);
const placesOf = ({ result }) => result.hits.map((hit) => `${hit.filename}:${hit.line}`);

// The event loop goes on, since the servers of these tests run on it.
function run(vault, args, env = {}) {
  return new Promise((resolve) => {
    execFile(binary, args, { env: { ...vault.env, ...env } }, (failure, stdout, stderr) => resolve({ status: failure?.code ?? 0, stdout, stderr }));
  });
}

const vectorFiles = (vault) => Object.entries(readTree(vault.home)).filter(([name]) => path.basename(path.dirname(name)).includes("vectors"));

test("meaning finds a passage that has none of the words, and only changes are read again", async (t) => {
  const server = await standIn(t);
  const vault = makeVault(t, NOTES);
  const args = [...server.args, ...DENY];
  let session = await connect(vault, { args });
  assert.deepEqual(placesOf(await askOnceRead(session, { query: "premium" })), ["Rex.md:7"]);
  assert.deepEqual(server.takePassages(), ["Golf\nThe car needs new tyres.", "Rex / Money\nHis insurance is paid yearly.", "Rex / Walks\nThe dog goes out at seven."]);

  vault.write("Rex.md", NOTES["Rex.md"].replace("insurance", "boat"));
  fs.mkdirSync(vault.file("Cars"));
  fs.renameSync(vault.file("Golf.md"), vault.file("Cars/Golf.md"));
  assert.deepEqual(placesOf(await session.call("search_notes", { query: "premium" })), [], "an old vector is never used");
  assert.deepEqual(placesOf(await askOnceRead(session, { query: "yacht" })), ["Rex.md:7"]);
  assert.deepEqual(server.takePassages(), ["Rex / Money\nHis boat is paid yearly."]);
  await session.close();

  vault.write("Van.md", "A vehicle.\n");
  session = await connect(vault, { args });
  assert.deepEqual(placesOf(await askOnceRead(session, { like: "Van.md" })), ["Cars/Golf.md:1"]);
  assert.deepEqual(server.takePassages(), ["Van\nA vehicle."]);
});

test("meaning covers a PDF, page by page", async (t) => {
  const vault = makeVault(t, { "Papers.pdf": makePdf(["Contents", "The boat is moored at pier nine"]), "Golf.md": NOTES["Golf.md"] });
  const session = await connect(vault, { args: (await standIn(t)).args });
  const { hits } = (await askOnceRead(session, { query: "yacht" })).result;
  assert.deepEqual(hits.map((hit) => [hit.filename, hit.page, hit.excerpt]), [["Papers.pdf", 2, "The boat is moored at pier nine"]]);
});

test("search_knowledge and find_related gain what is near in meaning, and not what is merely nearest", async (t) => {
  const vault = makeVault(t, { ...NOTES, "Van.md": "A vehicle for hire.\n", "Sail.md": "A boat.\n" });
  const args = [...(await standIn(t)).args, ...DENY, "--profile", "secondbrain"];
  assert.equal((await run(vault, ["model", "read", vault.path, ...args])).status, 0);
  const knowledge = await connect(vault, { args });
  const found = async (query) => (await knowledge.call("search_knowledge", { query })).results.map((hit) => hit.path);
  const related = async (identifier) => (await knowledge.call("find_related", { identifier })).related;
  assert.deepEqual(await until(() => found("puppy"), (paths) => paths.length > 0), ["Rex.md"]);
  assert.deepEqual(await found("weather"), []);
  assert.deepEqual(await related("Golf"), [{ path: "Van.md", name: "Van", relation: "similar" }]);
  assert.deepEqual(await related("Sail"), []);
});

test("another model behind the same name does not get the first one's vectors", async (t) => {
  const vault = makeVault(t, NOTES);
  for (const topics of [[/note/, /dog|puppy/, /car/], [/car/, /note/, /dog|puppy/]]) {
    const session = await connect(vault, { args: [...(await standIn(t, undefined, topics)).args, ...DENY] });
    assert.deepEqual(placesOf(await askOnceRead(session, { query: "puppy" })), ["Rex.md:3"]);
    await session.close();
  }
});

test("no call waits for the reading, and the notice gives the share", async (t) => {
  let release;
  let held = Promise.resolve();
  const server = await standIn(t, (texts) => (texts[0].includes("\n") ? held : undefined));
  const vault = makeVault(t, NOTES);
  const session = await connect(vault, { args: server.args });
  await askOnceRead(session, { query: "puppy" });
  held = new Promise((resolve) => (release = resolve));
  vault.write("Sail.md", "A boat for the puppy.\n");
  const reply = await session.call("search_notes", { query: "boat" });
  assert.deepEqual(placesOf(reply), ["Sail.md:1"]);
  assert.equal(reply.notice, "Meaning covers 75% of the notes (3 of 4), and words cover them all. The model is still reading.");
  release();
  assert.deepEqual(placesOf(await askOnceRead(session, { query: "yacht" })), ["Sail.md:1"]);
});

test("a narrower server learns nothing from a wider one's vectors, and damaged ones are made again", async (t) => {
  const server = await standIn(t);
  const vault = makeVault(t, NOTES);
  assert.equal((await run(vault, ["model", "read", vault.path, ...server.args])).stdout, "Meaning covers 3 notes.\n");
  const narrow = await connect(vault, { args: [...server.args, ...DENY] });
  assert.deepEqual(placesOf(await askOnceRead(narrow, { query: "puppy" })), ["Rex.md:3"]);
  await narrow.close();

  server.takePassages();
  assert.equal(vectorFiles(vault).length, 2);
  for (const [name, bytes] of vectorFiles(vault)) fs.writeFileSync(path.join(vault.home, name), bytes.fill(1, bytes.length - 40, bytes.length - 20));
  assert.equal((await run(vault, ["model", "read", vault.path, ...server.args])).status, 0);
  assert.equal(server.takePassages().length, 4);
});

test("a permanent delete purges the note's vector, and keeps the others", async (t) => {
  const server = await standIn(t);
  const vault = makeVault(t, NOTES);
  const isCached = (vector) => vectorFiles(vault).some(([, bytes]) => bytes.includes(Buffer.from([...vector, ...Array(28).fill(0)])));
  const session = await connect(vault, { args: [...server.args, "--enable-delete"], answer: YES });
  await askOnceRead(session, { query: "vehicle" });
  const before = vectorFiles(vault).reduce((sum, [, bytes]) => sum + bytes.length, 0);
  server.takePassages();
  await session.call("delete_note", { target: { type: "path", path: "Golf.md" }, permanent: true });
  await askUntil(session, { query: "puppy" }, () => isCached([0, 0, 127, 0]));
  // A record for the note, one for its passage, and the vector.
  assert.equal(before - vectorFiles(vault).reduce((sum, [, bytes]) => sum + bytes.length, 0), 24 + 16 + 32);
  assert.deepEqual(server.takePassages(), []);
});

test("a server that fails costs only meaning, and one that refuses long texts gets shorter ones", async (t) => {
  const vault = makeVault(t, { "Long.md": `The dog. ${"word ".repeat(200)}\n`, "Golf.md": NOTES["Golf.md"] });
  const broken = await connect(vault, { args: (await standIn(t, () => 503)).args });
  const reply = await askUntil(broken, { query: "dog" }, ({ notice }) => notice.includes("failed"));
  assert.match(reply.notice, /^Ranked by words alone\. The embeddings server failed: it answered with status 503\./);
  assert.deepEqual([reply.result.ranking, placesOf(reply)], ["words", ["Long.md:1"]]);

  const fussy = await standIn(t, (texts) => (texts.some((text) => text.length > 600) ? 500 : 200));
  assert.deepEqual(placesOf(await askOnceRead(await connect(vault, { args: fussy.args }), { query: "puppy" })), ["Long.md:1"]);
});

test("settings and folders that cannot work say why", async (t) => {
  const vault = makeVault(t, NOTES);
  assert.match((await run(vault, ["model"])).stdout, /^No model is set up/);
  for (const [args, expected] of [
    [["--embeddings-model", "x"], /Give both --embeddings-url and --embeddings-model/],
    [["--model", vault.path], /its tokenizer\.json cannot be read/],
    [["install", "../etc"], /There is no model "\.\.\/etc"/],
  ]) {
    const { status, stderr } = await run(vault, ["model", ...args]);
    assert.equal(status, 2);
    assert.match(stderr, expected);
  }
});

test("model install leaves nothing when the hub is out of reach or sends other bytes", async (t) => {
  const vault = makeVault(t);
  for (const [handle, expected] of [
    [(request) => request.socket.destroy(), /could not be fetched from .*Check that this machine is online/s],
    [(request, response) => response.end("x".repeat(1216)), /config\.json arrived with the wrong checksum/],
  ]) {
    const { status, stderr } = await run(vault, ["model", "install"], { HF_ENDPOINT: await listen(t, handle) });
    assert.equal(status, 2);
    assert.match(stderr, expected);
    assert.deepEqual(readTree(vault.home), {});
  }
});

test("a folder that model install did not make is never removed", async (t) => {
  const vault = makeVault(t, { "model/Plans.txt": "Mine." });
  const hub = await listen(t, (request) => request.socket.destroy());
  for (const action of ["install", "remove"]) {
    const { stderr } = await run(vault, ["model", action, "--cache-dir", vault.path], { HF_ENDPOINT: hub });
    assert.match(stderr, /model was not made by `model install`/);
  }
  assert.equal(vault.read("model/Plans.txt"), "Mine.");
});

function realModel(name) {
  const folder = path.join(process.env.VAULTCARVER_TEST_MODELS ?? "/nonexistent", name, "model");
  return { folder, skip: !fs.existsSync(folder) && "no models" };
}

const small = realModel("all-MiniLM-L6-v2");
test("a model that is installed in a clean home is used from then on", { skip: small.skip }, async (t) => {
  const hub = await listen(t, (request, response) => {
    const [, file] = request.url.match(/\/resolve\/\w{40}\/(.+)/) ?? [];
    if (file) return response.writeHead(302, { location: `/files/${file}` }).end();
    return fs.createReadStream(path.join(small.folder, path.basename(request.url))).pipe(response);
  });
  const vault = makeVault(t, NOTES);
  const installed = await run(vault, ["model", "install", "all-MiniLM-L6-v2"], { HF_ENDPOINT: hub });
  assert.match(installed.stdout, /model\.safetensors +90\.9 MB {2}SHA-256 checked\nInstalled in /, installed.stderr);
  assert.equal((await run(vault, ["model", "read", vault.path])).status, 0);
  const session = await connect(vault);
  assert.equal(placesOf(await askOnceRead(session, { query: "automobile repairs" }))[0], "Golf.md:1");
  await session.close();
  assert.equal((await run(vault, ["model", "remove"])).stdout, "Removed the model.\n");
  assert.equal((await (await connect(vault)).call("search_notes", { query: "car" })).result.ranking, "words");
});

const usual = realModel("granite-embedding-97m-multilingual-r2");
test("the default model finds notes across languages", { skip: usual.skip }, async (t) => {
  const vault = makeVault(t, { "1.md": "Der Hund muss am Freitag zum Tierarzt.\n", "2.md": "車のタイヤを交換する。\n", "3.md": "Рецепт яблочного пирога.\n" });
  const args = ["--model", usual.folder];
  assert.equal((await run(vault, ["model", "read", vault.path, ...args])).status, 0);
  const session = await connect(vault, { args });
  for (const [index, query] of ["When does my puppy see the vet?", "changer les pneus", "how to bake an apple cake"].entries()) {
    assert.equal(placesOf(await askOnceRead(session, { query }))[0], `${index + 1}.md:1`, query);
  }
});
