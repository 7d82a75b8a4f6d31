// Requests that are too large, malformed or stalled, and a server that is full.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import zlib from "node:zlib";
import { runLoad } from "./support/load.mjs";
import { headersFor, startHttp } from "./support/http.mjs";
import { modern, request, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const MIB = 1 << 20;
const LIST = modern(request(1, "prompts/list"));
const LISTEN = modern(request(1, "subscriptions/listen", { notifications: { resourcesListChanged: true } }));

function head(more, message = LIST) {
  const headers = Object.entries({ host: "localhost", ...headersFor(message), ...more }).filter(([, value]) => value !== undefined);
  return `POST /mcp HTTP/1.1\r\n${headers.map(([name, value]) => `${name}: ${value}\r\n`).join("")}\r\n`;
}
const whole = (message, more) => head({ "content-length": JSON.stringify(message).length, ...more }, message) + JSON.stringify(message);
const CHUNKED = head({ "transfer-encoding": "chunked" });

async function dial(url) {
  const socket = net.connect(url.port, url.hostname);
  await once(socket, "connect");
  return socket.on("error", () => {});
}

// Sends the pieces, and gives the status of each response until the server closes the connection.
async function statusesFor(url, pieces) {
  const socket = await dial(url);
  for (const piece of pieces) socket.write(piece);
  let text = "";
  await new Promise((resolve) => socket.on("data", (chunk) => (text += chunk)).on("end", resolve).on("close", resolve));
  socket.destroy();
  return [...text.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status));
}

// A sanitizer keeps freed memory, so its builds are not held to the cap.
function assertPeakMemoryBelow({ pid }, bytes) {
  if (process.platform !== "linux" || /lib[at]san/.test(fs.readFileSync(`/proc/${pid}/maps`, "utf8"))) return;
  const peak = fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] * 1024;
  assert.ok(peak < bytes, `the server grew to ${Math.round(peak / MIB)} MiB`);
}

test("bad requests are refused, in bounded memory, and nothing after them is run", async (t) => {
  const vault = makeVault(t);
  const { url, post, child } = await startHttp(vault);
  const spaces = Buffer.alloc(MIB, " ");
  const endless = Array(100).fill(spaces);
  const chunks = endless.flatMap((bytes) => ["100000\r\n", bytes, "\r\n"]);
  const bomb = zlib.gzipSync(Buffer.alloc(200 * MIB, " "), { level: 1 });
  const smuggled = whole(modern(toolCall(1, "write_note", { target: "Smuggled.md", content: "" })));
  const refusedWith = (more) => [head({ "content-length": smuggled.length, ...more }), smuggled];
  const closing = (body, more) => [head({ "content-length": body.length, connection: "close", ...more }), body];
  const rows = [
    ["a declared length past the limit", [head({ "content-length": 33 * MIB })], 413],
    ["a length past any number", [head({ "content-length": "9".repeat(30) })], 413],
    ["endless chunks", [CHUNKED, ...chunks], 413],
    ["an endless chunk size", [CHUNKED, ...endless], 413],
    ["a gzip bomb", [head({ "content-length": bomb.length, "content-encoding": "gzip" }), bomb], 413],
    ["an endless header", ["POST /mcp HTTP/1.1\r\nx: ", ...endless], 431],
    ["endless headers", ["POST /mcp HTTP/1.1\r\n", "a: b\r\n".repeat(MIB)], 431],
    ["a long path", [`GET /${"a".repeat(20_000)} HTTP/1.1\r\nhost: localhost\r\n\r\n`], 414],
    ["no HTTP", ["hello\r\n"], 400],
    ["a TLS greeting", ["\x16\x03\x01"], 400],
    ["bare line feeds", ["GET /healthz HTTP/1.1\nhost: localhost\n\n"], 400],
    ["one bare line feed", ["GET /healthz HTTP/1.1\r\ncontent-length: 5\nhost: localhost\r\n\r\n"], 400],
    ["an encoded coding", [head({ "transfer-encoding": "%63hunked" }), "0\r\n\r\n"], 400],
    ["a negative length", [head({ "content-length": -1 })], 400],
    ["two lengths", refusedWith({ "Content-Length": 0 }), 400],
    ["a length and chunks", refusedWith({ "transfer-encoding": "chunked" }), 400],
    ["broken chunks", [CHUNKED, "zz\r\n", smuggled], 400],
    ["broken gzip", refusedWith({ "content-encoding": "gzip" }), 400],
    ["another compression", refusedWith({ "content-encoding": "br" }), 415],
    ["a request inside a refused one", refusedWith({ origin: "https://evil.example" }), 403],
    ["a request inside a GET", [`GET /healthz HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${smuggled.length}\r\n\r\n`, smuggled], 200],
    ["no body", [head({ connection: "close" })], 400],
    ["broken JSON", closing("{"), 400],
    ["too deep", closing("[".repeat(MIB)), 400],
    ["too many values", closing(`[${"[],".repeat(10 * MIB)}0]`), 400],
  ];
  for (const [why, pieces, status] of rows) assert.deepEqual(await statusesFor(url, pieces), [status], why);

  const crowd = await Promise.all(Array.from({ length: 12 }, () => statusesFor(url, [CHUNKED, ...chunks])));
  assert.ok(crowd.every(([status]) => status === 413 || status === 503), String(crowd));
  assertPeakMemoryBelow(child, 160 * MIB);
  assert.equal((await post(LIST)).status, 200);
  assert.deepEqual(vault.snapshot(), {});
});

test("chunks, gzip, 100-continue and pipelining are all served", async (t) => {
  const { url } = await startHttp(makeVault(t));
  const body = JSON.stringify(LIST);
  const packed = zlib.gzipSync(body + " ".repeat(5 * MIB));
  const pieces = [
    [CHUNKED, ...[...body].map((letter) => `1\r\n${letter}\r\n`), "0\r\n\r\n"],
    [head({ "content-length": packed.length, "content-encoding": "gzip" }), packed],
    whole(LIST, { expect: "100-continue", range: "bytes=0-1" }),
    whole(LIST, { connection: "close" }),
  ];
  assert.deepEqual(await statusesFor(url, pieces.flat()), [200, 200, 100, 200, 200]);
});

test("a stalled or trickling request is given up, while others are served", async (t) => {
  const { url, post } = await startHttp(makeVault(t));
  const stalled = [["POST /mcp HT"], [head({ "content-length": 100 }), "{"], [CHUNKED]].map((pieces) => statusesFor(url, pieces));
  const trickling = await dial(url);
  trickling.write(head({ "content-length": MIB }));
  const drip = setInterval(() => trickling.write(" "), 100);
  t.after(() => (clearInterval(drip), trickling.destroy()));
  const dripAnswered = once(trickling, "data");
  assert.equal((await post(LIST)).status, 200);
  assert.deepEqual(await Promise.all(stalled), [[408], [408], [408]]);
  assert.match(String(await dripAnswered), /^HTTP\/1\.1 408/);
});

test("calls are answered with every stream open and any number of idle connections", async (t) => {
  const vault = makeVault(t);
  const { url, post } = await startHttp(vault);
  const streams = await Promise.all(Array.from({ length: 128 }, () => post(LISTEN)));
  assert.ok(streams.every(({ status }) => status === 200));
  const oneTooMany = await post(LISTEN);
  assert.deepEqual([oneTooMany.status, oneTooMany.headers["retry-after"]], [503, "2"]);

  for (const count of [32, 200]) {
    const idle = await Promise.all(Array.from({ length: count }, () => dial(url)));
    t.after(() => idle.forEach((socket) => socket.destroy()));
    const { json } = await post(modern(toolCall(1, "write_note", { target: `${count}.md`, content: "" })));
    assert.ok(json.result.structuredContent.created);
  }
  await Promise.all(streams.map(({ take }) => take(({ method }) => method === "notifications/resources/list_changed")));

  streams[0].close();
  let status;
  while ((status = (await post(LISTEN)).status) === 503) await new Promise((resolve) => setTimeout(resolve, 100));
  assert.equal(status, 200);
});

test("sessions are capped, and the least used one goes", async (t) => {
  const { post, openSession } = await startHttp(makeVault(t));
  const [used, unused] = [await openSession(), await openSession()];
  const status = async (session) => (await post(request(1, "ping"), session)).status;
  await status(used);
  for (let opened = 2; opened <= 1024; opened++) await post(request(1, "initialize", {}));
  assert.deepEqual([await status(used), await status(unused)], [200, 404]);
});

test("32 clients mixing reads and writes lose no acknowledged write", async (t) => {
  const { acknowledged, lost, failed } = await runLoad(t, { clients: 32, rounds: 8 });
  assert.deepEqual({ acknowledged, lost, failed }, { acknowledged: 32 * 8, lost: 0, failed: 0 });
});
