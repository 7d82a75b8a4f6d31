// JSON-RPC on stdio, message by message.
import assert from "node:assert/strict";
import { test } from "node:test";
import { YES } from "./support/client.mjs";
import { startObsidian } from "./support/obsidian.mjs";
import { MessageChecker, schemaFolder } from "./support/protocol-schema.mjs";
import { MODERN, NS, initialize, modern, notification, request, startRaw, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const DELETES = { env: { OBSIDIAN_ENABLE_DELETE: "true" } };
const read = (id, target = "a.md") => toolCall(id, "get_note", { target, format: "content" });
const append = (id, content) => toolCall(id, "append_to_note", { target: "a.md", content });
const remove = (id, more) => toolCall(id, "delete_note", { target: "a.md" }, more);
const reasonOf = (response) => response.result.structuredContent.error.data.reason;

test("the schema check notices a bad message", { skip: !schemaFolder && "no samples" }, () => {
  const checker = new MessageChecker();
  checker.sent(modern(request(1, "tools/list")));
  checker.received({ jsonrpc: "2.0", id: 1, result: { resultType: "complete", tools: [] } });
  assert.match(checker.faults.join(), /ListToolsResult/);
});

test("each revision gets its own features and no later ones", async (t) => {
  const wire = startRaw(makeVault(t, { "a.md": "A" }));
  const rows = [
    ["2024-11-05", "2024-11-05", { annotations: false, structured: false }],
    ["2025-03-26", "2025-03-26", { annotations: true, structured: false }],
    ["2025-06-18", "2025-06-18", { annotations: true, structured: true }],
    [MODERN, "2025-11-25", { annotations: true, structured: true }],
    ["1999-01-01", "2025-11-25", { annotations: true, structured: true }],
  ];
  for (const [asked, given, { annotations, structured }] of rows) {
    const hello = await wire.shakeHands(asked);
    const tool = (await wire.ask(request(1, "tools/list"))).result.tools.find(({ name }) => name === "obsidian_list_notes");
    const { result } = await wire.ask(read(2));
    assert.equal(hello.protocolVersion, given);
    assert.deepEqual(["completions" in hello.capabilities, "annotations" in tool], [annotations, annotations], asked);
    assert.deepEqual(["title" in tool, "outputSchema" in tool, "structuredContent" in result], Array(3).fill(structured), asked);
  }
});

test("the eras share a process without sharing state", async (t) => {
  const wire = startRaw(makeVault(t), { env: { OBSIDIAN_READ_PATHS: "Projects", OBSIDIAN_READ_ONLY: "true" } });
  const { result } = await wire.ask(modern(request(0, "server/discover")));
  assert.deepEqual([result.supportedVersions, result.ttlMs, result.cacheScope], [[MODERN], 0, "private"]);
  assert.equal(result._meta[`${NS}serverInfo`].name, "vaultcarver");
  assert.match(result.instructions, /projects/i);
  assert.match(result.instructions, /read-only/i);
  assert.equal((await wire.shakeHands("2024-11-05")).instructions, result.instructions);
  assert.ok((await wire.ask(modern(request(1, "tools/list")))).result.tools[0].annotations);
  assert.deepEqual((await wire.ask(request(2, "ping"))).result, {});
});

test("instructions stay below 2 KB under a long policy", async (t) => {
  const folders = Array.from({ length: 300 }, (_, number) => `Ordner-ä${number}`).join();
  const { instructions } = await startRaw(makeVault(t), { env: { OBSIDIAN_READ_PATHS: folders } }).shakeHands();
  assert.ok(Buffer.byteLength(instructions) <= 2000);
  assert.ok(!instructions.includes("\uFFFD"));
});

test("a bad message gets its error, and the server goes on", async (t) => {
  const wire = startRaw(makeVault(t, { "a.md": "A" }));
  await wire.shakeHands();
  const withParams = (params) => `{"method":"tools/call","params":${params},"jsonrpc":"2.0","id":7}`;
  const rows = [
    ["not JSON", "{nonsense", -32700, undefined],
    ["not UTF-8", Buffer.from(withParams('{"name":"\xff"}'), "latin1"), -32700, 7],
    ["a lone surrogate", withParams('{"name":"\\ud800"}'), -32700, 7],
    ["not an object", "42", -32600, undefined],
    ["a batch", [request(1, "ping")], -32600, undefined],
    ["no version", { id: 7, method: "ping" }, -32600, 7],
    ["no method", { jsonrpc: "2.0", id: 7 }, -32600, 7],
    ["a null id", request(null, "ping"), -32600, undefined],
    ["a fraction for an id", request(1.5, "ping"), -32600, undefined],
    ["params that are a list", request(7, "ping", [1]), -32602, 7],
    ["too deep", withParams(`{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`), -32600, 7],
    ["too long", withParams(`{"a":"${'x\\"'.repeat(11 << 20)}"}`), -32600, 7],
    ["too many values", withParams(`{"a":[${"0,".repeat(4_100_000)}0]}`), -32600, 7],
    ["an unknown method", request("7", "nothing"), -32601, "7"],
    ["an unknown tool", toolCall(0, "get_notes", {}), -32602, 0],
    ["no tool name", request(7, "tools/call", {}), -32602, 7],
    ["a made-up cursor", request(7, "resources/list", { cursor: "?" }), -32602, 7],
    ["an unknown prompt", request(7, "prompts/get", { name: "none" }), -32602, 7],
    ["listen in the legacy era", request(7, "subscriptions/listen", { notifications: {} }), -32601, 7],
    ["discover without _meta", request(7, "server/discover"), -32602, 7],
    ["no client capabilities", modern(request(7, "tools/list"), { [`${NS}clientCapabilities`]: undefined }), -32602, 7],
    ["an unknown version", modern(request(7, "tools/list"), { [`${NS}protocolVersion`]: "2099-01-01" }), -32022, 7],
    ["initialize in the modern era", modern(initialize()), -32601, "hello"],
    ["ping in the modern era", modern(request(7, "ping")), -32601, 7],
  ];
  for (const [why, line, code, id] of rows) {
    wire.write(typeof line === "string" || Buffer.isBuffer(line) ? line : JSON.stringify(line));
    wire.write("\n");
    const response = await wire.take();
    assert.deepEqual([response.error?.code, response.id], [code, id], why);
  }
  wire.write("\r\n  \n");
  wire.send(notification("nothing"), notification("notifications/cancelled", { requestId: 99 }), { jsonrpc: "2.0", id: 5, result: {} }, read(8));
  assert.equal((await wire.take()).result.structuredContent.result.content, "A");
});

test("revision 2025-03-26 takes a batch", async (t) => {
  const wire = startRaw(makeVault(t, { "a.md": "A" }));
  await wire.shakeHands("2025-03-26");
  wire.send([notification("nothing")], [read(1), notification("nothing"), request(2, "ping"), 3]);
  const responses = await wire.take();
  assert.deepEqual(responses.map(({ id, error }) => id ?? error.code).sort(), [-32600, 1, 2]);
});

test("pipelined writes land in order, and all are answered before the exit", async (t) => {
  const vault = makeVault(t, { "a.md": "" });
  const wire = startRaw(vault);
  const lines = Array.from({ length: 200 }, (_, number) => `line ${number}\n`);
  wire.send(initialize(), ...lines.map((line, id) => append(id, line)));
  wire.write(JSON.stringify(request("no line feed", "ping")));
  assert.equal(await wire.endInput(), 0);
  assert.equal(vault.read("a.md"), lines.join(""));
  assert.equal(wire.received.filter(({ result }) => result && !result.isError).length, 202);
});

test("a client that reads nothing until it has sent everything is served", async (t) => {
  const wire = startRaw(makeVault(t, { "a.md": "word ".repeat(20_000) }));
  wire.child.stdout.pause();
  wire.send(initialize(), ...Array.from({ length: 20 }, (_, id) => read(id)));
  const padded = (id) => request(`ping ${id}`, "ping", { padding: "x".repeat(50_000) });
  wire.send(...Array.from({ length: 100 }, (_, id) => padded(id)));
  await new Promise((resolve) => wire.child.stdin.end(resolve));
  wire.child.stdout.resume();
  assert.equal(await wire.exited, 0);
  assert.equal(wire.received.length, 121);
});

test("a slow call holds up no other, and falls silent when cancelled", async (t) => {
  const obsidian = await startObsidian(t);
  obsidian.mishaps.push(() => {});
  const wire = startRaw(makeVault(t, { "a.md": "A" }), { env: obsidian.env });
  await wire.shakeHands();
  wire.send(read("slow", { type: "active" }));
  await obsidian.requests.take();
  for (const call of [read(1), append(2, "B")]) assert.ok(!(await wire.ask(call)).result.isError);
  wire.send(notification("notifications/cancelled", { requestId: "slow" }));
  assert.equal(await wire.endInput(), 0);
  assert.ok(!wire.received.some(({ id }) => id === "slow"));
  assert.match(wire.log(), /obsidian_get_note cancelled/);
});

test("a long call reports rising progress, but only when asked", async (t) => {
  const obsidian = await startObsidian(t);
  obsidian.active = "a.md";
  const wire = startRaw(makeVault(t, { "a.md": "A" }), { env: obsidian.env });
  await wire.shakeHands();
  const step = (target) => ({ tool: "obsidian_append_to_note", arguments: { target, content: "B" } });
  for (const progressToken of [undefined, "p"]) {
    obsidian.mishaps.push((response) => setTimeout(() => response.writeHead(200, { "content-location": "a.md" }).end(), 200));
    await wire.ask(toolCall(1, "apply_batch", { operations: [step({ type: "active" }), step("a.md")] }, { _meta: { progressToken } }));
    const reports = wire.received.filter(({ method }) => method === "notifications/progress").map(({ params }) => params);
    assert.equal(reports.length > 0, Boolean(progressToken));
    assert.ok(reports.every((report, place) => report.progressToken === "p" && report.progress > (reports[place - 1]?.progress ?? -1)));
  }
});

test("only a plain yes confirms, and writes go on while a person thinks", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const wire = startRaw(vault, DELETES);
  await wire.shakeHands();
  const noes = [
    { result: { action: "decline" } },
    { result: { action: "cancel", content: { confirm: true } } },
    { result: { action: "accept" } },
    { result: { action: "accept", content: { confirm: "true" } } },
    { error: { code: -32601, message: "Method not found" } },
  ];
  for (const [number, reply] of [...noes, { result: YES }].entries()) {
    assert.ok(vault.exists("a.md"));
    wire.send(remove("delete"));
    const { id } = await wire.method("elicitation/create");
    assert.ok(!(await wire.ask(toolCall(1, "write_note", { target: `${number}.md`, content: "" }))).result.isError);
    wire.send({ jsonrpc: "2.0", id, ...reply });
    const response = await wire.response("delete");
    if (reply.result !== YES) assert.equal(reasonOf(response), "cancelled");
  }
  assert.ok(!vault.exists("a.md"));
});

test("a question lapses with its call, or with the input", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const wire = startRaw(vault, DELETES);
  await wire.shakeHands();
  wire.send(remove("cancelled"));
  const { id } = await wire.method("elicitation/create");
  wire.send(notification("notifications/cancelled", { requestId: "cancelled" }));
  assert.equal((await wire.method("notifications/cancelled")).params.requestId, id);
  wire.send({ jsonrpc: "2.0", id, result: YES }, remove("asked"));
  await wire.method("elicitation/create");
  wire.send(remove("not yet asked"));
  assert.equal(await wire.endInput(), 0);
  for (const call of ["asked", "not yet asked"]) assert.equal(reasonOf(await wire.response(call)), "cancelled");
  assert.ok(!wire.received.some((message) => message.id === "cancelled"));
  assert.ok(vault.exists("a.md"));
});

test("a client that cannot show a form is not asked", async (t) => {
  const wire = startRaw(makeVault(t, { "a.md": "A" }), DELETES);
  for (const hello of [["2025-11-25", {}], ["2025-11-25", { elicitation: { url: {} } }], ["2025-03-26", { elicitation: {} }]]) {
    await wire.shakeHands(...hello);
    const { result } = await wire.ask(remove(1));
    assert.ok(result.isError);
    assert.match(result.content[0].text, /OBSIDIAN_CONFIRM_FALLBACK/);
  }
});

test("modern consent cannot be forged, skipped or used twice", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const wire = startRaw(vault, DELETES);
  const attempt = (more) => wire.ask(modern(remove(1, more)));
  const inputResponses = { confirm: YES };

  const unasked = (await attempt({ inputResponses })).result;
  assert.equal(unasked.resultType, "input_required");
  for (const requestState of ["forged", "", 5]) assert.equal((await attempt({ inputResponses, requestState })).error.code, -32602);
  const { resultType, requestState } = (await attempt({ requestState: unasked.requestState })).result;
  assert.equal(resultType, "input_required");
  assert.ok(vault.exists("a.md"));

  assert.equal((await attempt({ inputResponses, requestState })).result.structuredContent.deleted, true);
  vault.write("a.md", "A");
  assert.equal((await attempt({ inputResponses, requestState })).error.code, -32602);
  assert.ok(vault.exists("a.md"));
});

test("SIGTERM ends a stdio server cleanly", async (t) => {
  const wire = startRaw(makeVault(t));
  await wire.shakeHands();
  assert.equal(await wire.stop(), 0);
});

test("every tool is in the form that all clients can take", async (t) => {
  const vault = makeVault(t);
  const list = async (options) => (await startRaw(vault, options).ask(modern(request(1, "tools/list")))).result;
  const usual = await list();
  const bytes = Buffer.byteLength(JSON.stringify(usual));
  assert.ok(bytes < 56_000, `tools/list has ${bytes} bytes`);
  assert.ok(usual.tools.length <= 40);

  const checkNode = (node, where) => {
    for (const keyword of ["oneOf", "anyOf", "allOf", "$ref", "$schema", "$defs"]) assert.ok(!(keyword in node), `${where} has ${keyword}`);
    const takesAnyValue = where === "obsidian_manage_frontmatter.value";
    assert.ok(takesAnyValue ? Array.isArray(node.type) : typeof node.type === "string", `${where} needs one type`);
    if (node.type === "array" || node.items) assert.ok(node.items, `${where} has no items`);
    if (node.items && !takesAnyValue) checkNode(node.items, `${where}[]`);
    for (const [name, child] of Object.entries(node.properties ?? {})) checkNode(child, `${where}.${name}`);
  };
  const { tools } = await list({ args: ["--profile", "all", "--enable-delete", "--enable-commands", "--confirm-fallback", "trash"] });
  assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length);
  for (const { name, description, annotations, inputSchema, outputSchema } of tools) {
    assert.match(name, /^[a-z0-9_]{1,32}$/);
    assert.ok(description && Buffer.byteLength(description) < 2000, name);
    assert.deepEqual(Object.keys(annotations).sort(), ["destructiveHint", "idempotentHint", "openWorldHint", "readOnlyHint"]);
    for (const schema of [inputSchema, outputSchema].filter(Boolean)) {
      assert.equal(schema.type, "object", name);
      checkNode(schema, name);
    }
    assert.equal(outputSchema?.required, undefined, `${name} must admit the error envelope`);
  }
});
