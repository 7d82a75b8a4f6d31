// Traces and metrics, as a collector gets them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serveLocally } from "./support/http.mjs";
import { Inbox, request, startRaw, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const PARENT = "00f067aa0ba902b7";
const FILES = { "Mauve/Walrus.md": "Quince jam\n" };
const READ = { target: "Mauve/Walrus.md", format: "content" };

const plain = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]));

async function startCollector(t) {
  const posts = new Inbox();
  const url = await serveLocally(t, async (incoming, response) => {
    posts.add({ path: incoming.url, headers: incoming.headers, body: await text(incoming) });
    response.end("{}");
  });
  const spans = () => posts.all.flatMap(({ body }) => JSON.parse(body).resourceSpans?.[0].scopeSpans[0].spans ?? []);
  return {
    url,
    posts,
    env: { OTEL_ENABLED: "true", OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_BSP_SCHEDULE_DELAY: "10", OTEL_METRIC_EXPORT_INTERVAL: "20" },
    async spans(count) {
      while (spans().length < count) await posts.take();
      return spans();
    },
  };
}

test("each request gives a span and a duration, with no path or text", async (t) => {
  const collector = await startCollector(t);
  const env = {
    ...collector.env,
    OTEL_EXPORTER_OTLP_HEADERS: "x-key=a%20b, x-team = t",
    OTEL_RESOURCE_ATTRIBUTES: "host.name=%22desk%22,service.name=loses",
    OTEL_SERVICE_NAME: "notes",
  };
  const server = startRaw(makeVault(t, FILES), { env });
  await server.shakeHands();
  await server.ask(toolCall(1, "get_note", READ, { _meta: { traceparent: `00-${TRACE}-${PARENT}-01` } }));
  await server.ask(toolCall(2, "get_note", { ...READ, target: "Mauve/Walrus 2.md" }));
  await server.ask(request("Walrus", "resources/read", { uri: "obsidian://vault/Mauve/None.md" }));
  await server.ask(toolCall(4, "Walrus", {}));
  await server.ask(request(5, "Walrus"));
  await server.ask(request(6, "prompts/get", { name: "Walrus" }));

  const spans = await collector.spans(7);
  const common = { "mcp.protocol.version": "2025-11-25", "network.transport": "pipe" };
  const read = { "mcp.method.name": "tools/call", "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "obsidian_get_note" };
  const failed = (method, code, id) => ({ "mcp.method.name": method, "error.type": code, "rpc.response.status_code": code, ...(id && { "jsonrpc.request.id": id }) });
  assert.deepEqual(
    spans.map(({ name, kind, status, attributes }) => [name, kind, status?.code, plain(attributes)]),
    [
      ["initialize", undefined, { "mcp.method.name": "initialize" }],
      ["tools/call obsidian_get_note", undefined, { ...read, "jsonrpc.request.id": "1" }],
      ["tools/call obsidian_get_note", 2, { ...read, "jsonrpc.request.id": "2", "error.type": "tool_error", "vaultcarver.error.reason": "note_missing" }],
      ["resources/read", 2, failed("resources/read", "-32002")],
      ["tools/call", 2, failed("tools/call", "-32602", "4")],
      ["_OTHER", 2, failed("_OTHER", "-32601", "5")],
      ["prompts/get", 2, failed("prompts/get", "-32602", "6")],
    ].map(([name, status, attributes]) => [name, 2, status, { ...common, ...attributes }]),
  );
  assert.deepEqual([spans[1].traceId, spans[1].parentSpanId, spans[2].parentSpanId], [TRACE, PARENT, undefined]);
  for (const span of spans) {
    assert.match(`${span.traceId} ${span.spanId}`, /^[0-9a-f]{32} [0-9a-f]{16}$/);
    assert.ok(BigInt(span.endTimeUnixNano) > BigInt(span.startTimeUnixNano));
  }

  const metricsOf = ({ body }) => JSON.parse(body).resourceMetrics?.[0];
  const post = await collector.posts.take((each) => metricsOf(each)?.scopeMetrics[0].metrics[0].histogram.dataPoints.length === 7);
  const { resource, scopeMetrics } = metricsOf(post);
  const [{ name, unit, histogram }] = scopeMetrics[0].metrics;
  assert.deepEqual([post.path, name, unit], ["/v1/metrics", "mcp.server.operation.duration", "s"]);
  const point = histogram.dataPoints.find(({ attributes }) => attributes.length === 5 && plain(attributes)["gen_ai.tool.name"]);
  assert.deepEqual([point.count, point.bucketCounts.length, point.explicitBounds.length], ["1", 15, 14]);
  assert.equal(Math.round(point.sum * 1e9), Number(BigInt(spans[1].endTimeUnixNano) - BigInt(spans[1].startTimeUnixNano)));
  assert.deepEqual([plain(resource.attributes)["service.name"], plain(resource.attributes)["host.name"]], ["notes", '"desk"']);
  assert.deepEqual([post.headers["content-type"], post.headers["x-key"], post.headers["x-team"]], ["application/json", "a b", "t"]);
  assert.doesNotMatch(collector.posts.all.map(({ body }) => body).join(), /Mauve|Walrus|Quince|vaultcarver-e2e/);
});

test("the caller's choice of sampling comes before the share", async (t) => {
  const collector = await startCollector(t);
  const server = startRaw(makeVault(t, FILES), { env: { ...collector.env, OTEL_TRACES_SAMPLER_ARG: "0" } });
  await server.shakeHands();
  const parents = [`00-${TRACE}-${PARENT}-00`, `00-${"0".repeat(32)}-${PARENT}-01`, "nonsense", `00-${TRACE}-${PARENT}-01`];
  for (const [id, traceparent] of parents.entries()) await server.ask(toolCall(id, "get_note", READ, { _meta: { traceparent } }));
  assert.deepEqual((await collector.spans(1)).map(({ attributes }) => plain(attributes)["jsonrpc.request.id"]), ["3"]);
});

test("nothing is sent unless it is switched on", async (t) => {
  const collector = await startCollector(t);
  for (const off of [{ OTEL_ENABLED: "" }, { OTEL_SDK_DISABLED: "TRUE" }, { OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }]) {
    const server = startRaw(makeVault(t, FILES), { env: { ...collector.env, ...off } });
    await server.shakeHands();
    assert.equal(await server.endInput(), 0);
    assert.equal(/OTEL_EXPORTER_OTLP_PROTOCOL stops the traces/.test(server.log()), "OTEL_EXPORTER_OTLP_PROTOCOL" in off);
  }
  assert.deepEqual(collector.posts.all, []);
});

test("a collector that never answers holds up neither a call nor the exit", async (t) => {
  const waiting = new Inbox();
  const url = await serveLocally(t, (incoming) => waiting.add(incoming.url));
  const env = { OTEL_ENABLED: "1", OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${url}/own`, OTEL_BSP_SCHEDULE_DELAY: "1", OTEL_EXPORTER_OTLP_TIMEOUT: "2000000000" };
  const server = startRaw(makeVault(t, FILES), { env });
  await server.shakeHands();
  assert.equal(await waiting.take(), "/own");
  const { result } = await server.ask(toolCall(1, "get_note", READ));
  assert.equal(result.structuredContent.result.content, "Quince jam\n");
  assert.equal(await server.endInput(), 0);
});

// otel-tui is the OpenTelemetry Collector with a terminal for its exporter.
const hasCollector = !spawnSync("otel-tui", ["--version"]).error;

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return String(port);
}

test("a real collector shows the span and the histogram", { skip: !hasCollector && "no otel-tui" }, async (t) => {
  const vault = makeVault(t, FILES);
  const tmux = (...args) => spawnSync("tmux", ["-S", `${vault.scratch}/tmux`, ...args], { env: vault.env, encoding: "utf8" }).stdout;
  const port = await freePort();
  const flags = ["--host", "127.0.0.1", "--http", port, "--grpc", await freePort(), "--disable-internal-metrics"];
  tmux("new-session", "-d", "-x", "300", "-y", "50", "otel-tui", ...flags);
  // It takes the end of its terminal for a wish to reload.
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));
  assert.ok(pid > 0);
  vault.beforeRemoval(() => process.kill(pid, "SIGKILL"));

  const env = { OTEL_ENABLED: "1", OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`, OTEL_BSP_SCHEDULE_DELAY: "50", OTEL_METRIC_EXPORT_INTERVAL: "200" };
  const server = startRaw(vault, { env });
  let id = 0;
  // What is sent before it listens is dropped, so the calls go on.
  const callUntilShown = async (wanted) => {
    let screen;
    do {
      await server.ask(toolCall(++id, "get_note", READ));
      await sleep(200);
      screen = tmux("capture-pane", "-p");
    } while (!wanted.test(screen) && id < 600);
    assert.match(screen, wanted);
  };
  await callUntilShown(/vaultcarver .*tools\/call obsidian_get_note/);
  tmux("send-keys", "Tab");
  await callUntilShown(/vaultcarver .*mcp\.server\.operation\.duration .*Histogram/);
  assert.doesNotMatch(server.log(), /status/);
});
