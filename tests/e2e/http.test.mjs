// Streamable HTTP: sessions, headers, origins, streams, TLS and stopping.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { YES } from "./support/client.mjs";
import { bearer, makeCertificate, startHttp } from "./support/http.mjs";
import { startObsidian } from "./support/obsidian.mjs";
import { MODERN, NS, initialize, launch, modern, notification, request, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const DELETES = { env: { OBSIDIAN_ENABLE_DELETE: "true" } };
const PING = request(1, "ping");
const LIST = modern(request(1, "prompts/list"));
const DELETE = toolCall(1, "delete_note", { target: "a.md" });
const STREAM = { accept: "text/event-stream" };
const appendToActive = toolCall(1, "append_to_note", { target: { type: "active" }, content: "B" });

// An Obsidian that keeps the first caller waiting until `release`.
async function slowObsidian(t) {
  const obsidian = await startObsidian(t);
  obsidian.mishaps.push((response) => (obsidian.release = () => response.writeHead(200, { "content-location": "a.md" }).end()));
  return obsidian;
}

test("a legacy session runs from initialize to DELETE", async (t) => {
  const { post, fetch, openSession } = await startHttp(makeVault(t));
  const session = await openSession();
  assert.match(session["mcp-session-id"], /^[0-9a-f]{32}$/);
  const rows = [
    ["in the session", session, 200],
    ["with its version", { ...session, "mcp-protocol-version": "2025-11-25" }, 200],
    ["with a charset", { ...session, "content-type": "Application/JSON; charset=utf-8" }, 200],
    ["an unknown version", { ...session, "mcp-protocol-version": "1999-01-01" }, 400],
    ["no session", {}, 400],
    ["an unknown session", { "mcp-session-id": "other" }, 404],
    ["another type", { ...session, "content-type": "text/plain" }, 415],
  ];
  for (const [why, headers, status] of rows) assert.equal((await post(PING, headers)).status, status, why);
  const unknown = await post(request(1, "nothing"), session);
  assert.deepEqual([unknown.status, unknown.json.error.code], [200, -32601]);

  const replaced = await fetch("/mcp", { headers: { ...session, ...STREAM } });
  const stream = await fetch("/mcp", { headers: { ...session, ...STREAM } });
  assert.deepEqual([stream.headers["cache-control"], stream.headers["x-accel-buffering"]], ["no-cache", "no"]);
  assert.ok(await replaced.ended);
  assert.equal((await fetch("/mcp", { method: "DELETE", headers: session })).status, 200);
  assert.ok(await stream.ended);
  assert.equal((await post(PING, session)).status, 404);
});

test("a modern request's headers must agree with its body", async (t) => {
  const { post, fetch } = await startHttp(makeVault(t, { "My Café.md": "A" }));
  const read = (uri) => modern(request(1, "resources/read", { uri }));
  const encoded = "obsidian://vault/My%20Caf%C3%A9.md";
  const inBase64 = (text) => `=?base64?${Buffer.from(text).toString("base64")}?=`;
  const rows = [
    ["percent signs in a name", read(encoded), {}, 200],
    ["a name in base64", read(encoded), { "mcp-name": inBase64(encoded) }, 200],
    ["a session id is ignored", LIST, { "mcp-session-id": "other" }, 200],
    ["a notification", notification("notifications/cancelled", { requestId: 1 }), { "mcp-protocol-version": MODERN }, 202],
    ["another name", read(encoded), { "mcp-name": "obsidian://tags" }, 400, -32020],
    ["no name", read(encoded), { "mcp-name": undefined }, 400, -32020],
    ["another method", LIST, { "mcp-method": "Prompts/List" }, 400, -32020],
    ["no version", LIST, { "mcp-protocol-version": undefined }, 400, -32020],
    ["no _meta", request(1, "prompts/list"), { "mcp-protocol-version": MODERN }, 400, -32602],
    ["an unknown version", modern(LIST, { [`${NS}protocolVersion`]: "2099-01-01" }), {}, 400, -32022],
    ["an unknown method", modern(PING), {}, 404, -32601],
    ["an unknown tool", modern(toolCall(1, "nothing", {})), {}, 200, -32602],
  ];
  for (const [why, message, headers, status, code] of rows) {
    const response = await post(message, headers);
    assert.deepEqual([response.status, response.json?.error?.code, response.headers["mcp-session-id"]], [status, code, undefined], why);
  }
  for (const method of ["GET", "DELETE"]) {
    assert.equal((await fetch("/mcp", { method, headers: { "mcp-protocol-version": MODERN } })).status, 405);
  }
});

test("only known hosts and origins get in", async (t) => {
  const env = { MCP_ALLOWED_ORIGINS: "https://app.example", MCP_PUBLIC_URL: "https://vault.example", MCP_AUTH_TOKEN: "token" };
  const { post, fetch, url } = await startHttp(makeVault(t), { env });
  const allowed = [{ host: "localhost:1" }, { host: "[::1]" }, { host: "Vault.Example" }, { origin: "https://app.example" }, { origin: url.origin }];
  const refused = [
    ...["evil.example", "localhost.evil.example", "localhost:80@evil.example", "192.0.2.1"].map((host) => ({ host })),
    ...["null", "", "http://app.example", "https://app.example.evil.example", "http://localhost:1"].map((origin) => ({ origin })),
  ];
  for (const headers of [...allowed, ...refused]) {
    const response = await post(LIST, { ...headers, ...bearer("token") });
    const expected = allowed.includes(headers) ? [200, headers.origin] : [403, undefined];
    assert.deepEqual([response.status, response.headers["access-control-allow-origin"]], expected, JSON.stringify(headers));
  }
  const preflight = await fetch("/mcp", { method: "OPTIONS", headers: { origin: "https://app.example" } });
  assert.equal(preflight.status, 204);
  assert.match(preflight.headers["access-control-allow-headers"], /Authorization.*Mcp-Name/);
  assert.equal(preflight.headers["access-control-expose-headers"], "Mcp-Session-Id, WWW-Authenticate");
  assert.equal((await fetch("/mcp", { method: "OPTIONS", headers: { origin: "https://evil.example" } })).status, 403);
  assert.deepEqual((await fetch("/healthz")).json, { status: "ok" });
  assert.equal((await fetch("/other")).status, 404);
});

test("a stateless server on another path keeps no sessions", async (t) => {
  const { post, fetch, url, connect } = await startHttp(makeVault(t), { env: { MCP_SESSION_MODE: "stateless", MCP_HTTP_ENDPOINT_PATH: "/a.b" } });
  assert.equal(url.pathname, "/a.b");
  const hello = await post(initialize());
  assert.deepEqual([hello.headers["mcp-session-id"], hello.json.result.capabilities.resources], [undefined, {}]);
  assert.deepEqual([(await fetch("/a.b")).status, (await fetch("/axb")).status], [405, 404]);
  assert.deepEqual((await (await connect()).call("list_notes")).entries, []);
});

test("the secondbrain profile keeps its clients' manners", async (t) => {
  const { post, fetch, log } = await startHttp(makeVault(t), { args: ["--profile", "secondbrain"], env: { MCP_AUTH_TOKEN: "a+b/c" } });
  const page = { origin: "https://any.example", host: "tunnel.example" };
  const refused = await post(initialize(), page);
  assert.deepEqual([refused.status, refused.text], [401, '{"error":"Unauthorized"}']);
  assert.equal((await fetch("/mcp", { method: "OPTIONS", headers: page })).status, 204);
  const { status, headers } = await post(PING, page, { path: "/mcp?x=1&token=a%2Bb%2Fc" });
  assert.deepEqual([status, headers["access-control-allow-origin"], headers["content-type"]], [200, "*", "application/json"]);
  assert.doesNotMatch(log(), /a\+b|a%2B/);
});

test("a question goes on its call's stream, and only its session can answer", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const { post, openSession } = await startHttp(vault, DELETES);
  const [mine, theirs] = [await openSession(), await openSession()];
  const call = await post(DELETE, mine);
  const { id } = await call.take(({ method }) => method === "elicitation/create");
  assert.equal((await post({ jsonrpc: "2.0", id, result: YES }, theirs)).status, 202);
  await post(notification("notifications/cancelled", { requestId: DELETE.id }), theirs);
  await post({ jsonrpc: "2.0", id, result: { action: "decline" } }, mine);
  assert.equal((await call.take()).result.structuredContent.error.data.reason, "cancelled");
  assert.ok(await call.ended);

  const withoutStream = await post(DELETE, { ...mine, accept: "application/json" });
  assert.equal(withoutStream.json.result.structuredContent.error.data.reason, "client_capability_missing");
  assert.ok(vault.exists("a.md"));
});

test("progress turns a reply into a stream", async (t) => {
  const obsidian = await slowObsidian(t);
  const { post } = await startHttp(makeVault(t, { "a.md": "A" }), { env: obsidian.env });
  const step = { tool: "obsidian_append_to_note", arguments: appendToActive.params.arguments };
  obsidian.requests.take().then(() => setTimeout(obsidian.release, 200));
  const stream = await post(modern(toolCall(1, "apply_batch", { operations: [step, step] }), { progressToken: 0 }));
  assert.ok(await stream.ended);
  assert.deepEqual([stream.received[0].params.progressToken, stream.received.at(-1).id], [0, 1]);
});

test("leaving cancels a modern call, but not a legacy one", async (t) => {
  for (const era of ["modern", "legacy"]) {
    const [obsidian, vault, leave] = [await slowObsidian(t), makeVault(t, { "a.md": "" }), new AbortController()];
    const { post, openSession, logLines } = await startHttp(vault, { env: obsidian.env });
    const [message, headers] = era === "modern" ? [modern(appendToActive), {}] : [appendToActive, await openSession()];
    const sent = post(message, headers, { signal: leave.signal });
    await obsidian.requests.take();
    leave.abort();
    await assert.rejects(sent);
    if (era === "legacy") setTimeout(obsidian.release, 1200);
    assert.match(await logLines.take((line) => line.includes("append_to_note")), era === "modern" ? / cancelled / : / ok /);
    assert.equal(vault.read("a.md"), era === "modern" ? "" : "B");
  }
});

test("SIGTERM lets a call finish, ends the streams and declines open questions", async (t) => {
  const [obsidian, vault] = [await slowObsidian(t), makeVault(t, { "a.md": "" })];
  const { post, fetch, openSession, stop } = await startHttp(vault, { env: { ...obsidian.env, ...DELETES.env } });
  const session = await openSession();
  const announcements = await fetch("/mcp", { headers: { ...session, ...STREAM } });
  const listening = await post(modern(request("listen", "subscriptions/listen", { notifications: {} })));
  const asking = await post(DELETE, session);
  const call = post(modern(appendToActive));
  await obsidian.requests.take();

  const exited = stop();
  assert.ok((await asking.take(({ result }) => result)).result.isError);
  obsidian.release();
  assert.ok(!(await call).json.result.isError);
  assert.equal((await listening.take(({ id }) => id === "listen")).result.resultType, "complete");
  assert.deepEqual([await announcements.ended, await exited, vault.read("a.md")], [true, 0, "B"]);
});

test("TLS serves from a certificate and key", async (t) => {
  const vault = makeVault(t, { "a.md": "word ".repeat(400_000) });
  const { cert, certFile, keyFile } = makeCertificate(vault.home);
  const { post, url } = await startHttp(vault, { args: ["--tls-cert", certFile, "--tls-key", keyFile] });
  assert.equal(url.protocol, "https:");
  await assert.rejects(post(LIST), /self.signed/);
  const { json } = await post(modern(toolCall(1, "get_note", { target: "a.md", maxChars: 2_000_000 })), {}, { ca: cert });
  assert.equal(json.result.structuredContent.result.content, vault.read("a.md"));

  const keyless = launch(vault, { args: ["--http", "--port", "0", "--tls-cert", certFile, "--tls-key", certFile] });
  assert.equal(await keyless.exited, 2);
  assert.match(keyless.log(), /TLS key .* could not be loaded/);
});

test("a port that is taken stops the start", async (t) => {
  const vault = makeVault(t);
  const second = launch(vault, { args: ["--http", "--port", (await startHttp(vault)).url.port] });
  assert.equal(await second.exited, 2);
  assert.match(second.log(), /Cannot listen on 127\.0\.0\.1/);
});

test("the previous SDK shows our errors, which it checks against the output schema", async (t) => {
  const { url } = await startHttp(makeVault(t));
  const client = new OlderClient({ name: "older", version: "1" });
  await client.connect(new OlderTransport(url));
  await client.listTools();
  const result = await client.callTool({ name: "obsidian_list_notes", arguments: { path: "Missing" } });
  await client.close();
  assert.equal(result.structuredContent.error.data.reason, "note_missing");
});
