// The real binary on a free loopback port, with the official client or bare HTTP against it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { connect, connectThrough } from "./client.mjs";
import { MessageChecker } from "./protocol-schema.mjs";
import { Inbox, NS, initialize, launch, notification } from "./raw.mjs";

export const TRANSPORTS = ["stdio", "http"];
export const bearer = (token) => ({ authorization: `Bearer ${token}` });

// As `connect`, over either transport.
export async function connectOver(transport, vault, options = {}) {
  return transport === "stdio" ? connect(vault, options) : (await startHttp(vault, options)).connect(options);
}

export async function startHttp(vault, { env = {}, args = [] } = {}) {
  const listener = ["--http", "--host", "127.0.0.1", "--port", "0"];
  const server = launch(vault, { env: { MCP_LOG_LEVEL: "info", ...env }, args: [...listener, ...args] });
  const url = new URL((await server.logLines.take((line) => line.includes("Listening on"))).match(/https?:\S+/)[0]);

  // A JSON-RPC message by POST, with the headers that its era needs.
  const post = (message, headers = {}, options = {}) =>
    exchange(url, { message, headers: { ...headersFor(message), ...headers }, ...options });
  return {
    ...server,
    url,
    post,
    fetch: (target, options) => exchange(new URL(target, url), { method: "GET", ...options }),
    // The official client, as `connect` gives it.
    async connect({ headers, ...options } = {}) {
      const session = await connectThrough(new StreamableHTTPClientTransport(url, { requestInit: { headers } }), options);
      vault.beforeRemoval(session.close);
      return { ...session, log: server.log };
    },
    // Opens a legacy session, and gives the headers that go on with it.
    async openSession(headers = {}) {
      const response = await post(initialize(), headers);
      assert.equal(response.status, 200);
      const session = { ...headers, "mcp-session-id": response.headers["mcp-session-id"] };
      assert.equal((await post(notification("notifications/initialized"), session)).status, 202);
      return session;
    },
  };
}

export function headersFor(message) {
  const version = message?.params?._meta?.[`${NS}protocolVersion`];
  const name = message?.params?.name ?? message?.params?.uri;
  return {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(version && { "mcp-protocol-version": version, "mcp-method": message.method }),
    ...(version && name && { "mcp-name": name }),
  };
}

// One request. Gives { status, headers } with `text` and `json`, or, for a stream, `take`, `ended`
// and `close`. A header that is undefined is left out.
export async function exchange(url, { method = "POST", message, body = JSON.stringify(message), headers = {}, ...options }) {
  const given = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined));
  const sending = (url.protocol === "https:" ? https : http).request(url, { method, headers: given, agent: false, ...options });
  sending.end(body);
  const [response] = await once(sending, "response");
  sending.on("error", () => {}); // a refusal may come before all is sent
  const checker = new MessageChecker();
  checker.sent(message);
  const head = { status: response.statusCode, headers: response.headers };
  response.setEncoding("utf8");
  if (response.headers["content-type"] === "text/event-stream") return { ...head, ...readEvents(response, checker) };

  const text = (await response.toArray()).join("");
  const json = text ? JSON.parse(text) : undefined;
  if (json?.jsonrpc) checker.received(json);
  assert.deepEqual(checker.faults, []);
  return { ...head, text, json };
}

function readEvents(response, checker) {
  const inbox = new Inbox();
  let pending = "";
  response.on("error", () => {});
  response.on("data", (chunk) => {
    const frames = (pending + chunk).split("\n\n");
    pending = frames.pop();
    for (const frame of frames.filter((text) => !text.startsWith(":"))) {
      const message = JSON.parse(frame.replace(/^event: message\ndata: /, ""));
      checker.received(message);
      inbox.add(message);
    }
  });
  const ended = new Promise((resolve) => response.on("close", resolve)).then(() => (inbox.end(), response.complete));
  const take = async (wanted) => {
    const message = await inbox.take(wanted);
    assert.deepEqual(checker.faults, []);
    return message;
  };
  return { received: inbox.all, take, ended, close: () => response.destroy() };
}

// Serves `handler` on a free loopback port until test `t` ends. Gives its origin.
export async function serveLocally(t, handler, tls) {
  const server = tls ? https.createServer(tls, handler) : http.createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.close(), server.closeAllConnections()));
  return `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;
}

// A self-signed certificate for 127.0.0.1, of the kind that the Local REST API plugin makes.
export function makeCertificate(folder) {
  const [certFile, keyFile] = ["cert.pem", "key.pem"].map((name) => path.join(folder, name));
  const extensions = ["subjectAltName=IP:127.0.0.1", "keyUsage=keyCertSign,digitalSignature"];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "365", "-subj", "/CN=Obsidian Local REST API"];
  const outputs = ["-out", certFile, "-keyout", keyFile];
  execFileSync("openssl", [...request, ...extensions.flatMap((one) => ["-addext", one]), ...outputs], { stdio: "ignore" });
  return { certFile, keyFile, cert: fs.readFileSync(certFile), key: fs.readFileSync(keyFile) };
}
