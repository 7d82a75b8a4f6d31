// The tools that need a running Obsidian, against a stand-in for its plugins.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeCertificate } from "./support/http.mjs";
import { API_KEY, PLUGIN_TEXT, sendFailure, sendJson, startObsidian } from "./support/obsidian.mjs";
import { makeVault } from "./support/vault.mjs";

const ODD = "Café/a+b & c? 50%.md";
const ACTIVE = { target: { type: "active" }, format: "content" };
const leaf = (id, file, mode) => ({ id, type: "leaf", state: { type: "markdown", state: { file, mode } } });
const tabs = [leaf("1", "Note.md", "source"), leaf("2", ODD, "preview"), leaf("3", "Private/Diary.md", "source")];
const WORKSPACE = { main: { type: "split", children: [{ type: "tabs", children: tabs }] }, active: "1", lastOpenFiles: ["Private/Diary.md", "Note.md"] };
const FILES = { [ODD]: "saved text", "Note.md": "", "C# tips.md": "", "Private/Diary.md": "", ".obsidian/workspace.json": JSON.stringify(WORKSPACE) };

async function setUp(t, env = {}) {
  const [obsidian, vault] = [await startObsidian(t), makeVault(t, FILES)];
  const session = await connect(vault, { env: { ...obsidian.env, OBSIDIAN_DENY_PATHS: "Private", MCP_LOG_LEVEL: "debug", ...env } });
  return { obsidian, vault, ...session };
}

const statusOf = async (client) => JSON.parse((await client.readResource({ uri: "obsidian://status" })).contents[0].text);

test("without a key, what needs Obsidian says how to connect it", async (t) => {
  const { refusal, obsidian } = await setUp(t, { OBSIDIAN_API_KEY: "" });
  const calls = [["get_note", ACTIVE], ["open_in_ui", { path: "Note.md" }], ["list_commands", {}], ["execute_command", { commandId: "x" }]];
  for (const [tool, args] of calls) {
    const { reason, code, hint } = await refusal(tool, args);
    assert.deepEqual([reason, code], ["obsidian_unreachable", -32000]);
    assert.match(hint, /OBSIDIAN_API_KEY.*non-encrypted/);
  }
  assert.deepEqual(obsidian.requests.all, []);
});

test("the active file is taken from disk, through the gate", async (t) => {
  const { call, refusal, obsidian, vault } = await setUp(t);
  assert.deepEqual(obsidian.requests.all, []);
  assert.equal((await refusal("get_note", ACTIVE)).reason, "no_active_file");
  obsidian.active = ODD;
  assert.equal((await call("get_note", ACTIVE)).result.content, "saved text");
  obsidian.active = "C# tips.md";
  await call("append_to_note", { target: ACTIVE.target, content: "tip" });
  assert.equal(vault.read("C# tips.md"), "tip");

  obsidian.active = "Elsewhere.md";
  assert.match((await refusal("append_to_note", { target: ACTIVE.target, content: "x" })).hint, /another vault/);
  for (const [active, reason] of [["Private/Diary.md", "path_forbidden"], ["../home/Diary.md", "path_traversal"]]) {
    obsidian.active = active;
    const refused = await refusal("get_note", ACTIVE);
    assert.equal(refused.reason, reason);
    if (reason === "path_forbidden") assert.doesNotMatch(JSON.stringify(refused), /Diary/);
  }
  assert.ok(obsidian.requests.all.every((route) => route === "HEAD /active/"));
});

test("open_in_ui lets Obsidian create nothing unasked or out of scope", async (t) => {
  const { call, refusal, obsidian } = await setUp(t, { OBSIDIAN_WRITE_PATHS: "Inbox" });
  const refused = [
    [{ path: "Missing.md" }, "note_missing"],
    [{ path: "Private/Diary.md" }, "path_forbidden"],
    [{ path: "Missing.md", failIfMissing: false }, "path_forbidden"],
    [{ path: "Inbox", failIfMissing: false }, "path_forbidden"],
    [{ path: "Inbox/a|b.md", failIfMissing: false }, "invalid_path"],
    [{ path: "C# tips.md" }, "invalid_path"],
    [{ path: "Café" }, "path_is_directory"],
  ];
  for (const [args, reason] of refused) assert.equal((await refusal("open_in_ui", args)).reason, reason, args.path);

  assert.deepEqual(await call("open_in_ui", { path: ODD }), { path: ODD, opened: true, createdIfMissing: false });
  assert.equal((await call("open_in_ui", { path: "note.MD", newLeaf: true })).path, "Note.md");
  assert.equal((await call("open_in_ui", { path: "Inbox/New.md", failIfMissing: false })).createdIfMissing, true);
  const sent = ["Caf%C3%A9/a%2Bb%20%26%20c%3F%2050%25.md", "Note.md?newLeaf=true", "Inbox/New.md"];
  assert.deepEqual(obsidian.requests.all, sent.map((route) => `POST /open/${route}`));
});

test("read-only mode opens notes, and has no commands", async (t) => {
  const { call, refusal, tools } = await setUp(t, { OBSIDIAN_READ_ONLY: "true" });
  assert.ok((await call("open_in_ui", { path: "Note.md" })).opened);
  assert.equal((await refusal("open_in_ui", { path: "New.md", failIfMissing: false })).subreason, "read_only_mode");
  assert.ok(!tools.some(({ name }) => name.includes("command")));
});

test("commands are listed, filtered and run", async (t) => {
  const { call, refusal } = await setUp(t);
  assert.equal((await call("list_commands")).commands.length, 3);
  const bold = { commands: [{ id: "editor:toggle-bold", name: "Toggle bold" }], appliedFilters: { nameRegex: "^Tog" } };
  assert.deepEqual(await call("list_commands", { nameRegex: "^Tog" }), bold);
  assert.equal((await refusal("list_commands", { nameRegex: "(a+)+" })).reason, "regex_unsafe");
  const commandId = "my plugin:run/ünï?";
  assert.deepEqual(await call("execute_command", { commandId }), { commandId, executed: true });
  assert.equal((await refusal("execute_command", { commandId: "none" })).reason, "command_unknown");
  const operations = [{ tool: "obsidian_execute_command", arguments: { commandId } }];
  assert.equal((await refusal("apply_batch", { operations })).reason, "invalid_arguments");
});

test("a failing plugin gives one clear error, and only reads are tried again", async (t) => {
  const { call, refusal, obsidian, log } = await setUp(t);
  const fail = (response) => sendFailure(response, 500);
  const hangUp = (response) => response.destroy();
  const rows = [
    ["a command that throws", "execute_command", [fail]],
    ["a dropped command", "execute_command", [hangUp]],
    ["lasting failure", "list_commands", [fail, hangUp, fail, fail]],
    ["not JSON", "list_commands", [(response) => response.end(PLUGIN_TEXT)]],
    ["other JSON", "list_commands", [(response) => sendJson(response, 200, { commands: PLUGIN_TEXT })]],
    ["a huge reply", "list_commands", [(response) => response.end(Buffer.alloc(17 << 20))]],
    ["a redirect", "list_commands", [(response) => response.writeHead(302, { location: "/commands/" }).end()]],
  ];
  for (const [why, tool, mishaps] of rows) {
    const before = obsidian.requests.all.length;
    obsidian.mishaps.push(...mishaps);
    const refused = await refusal(tool, tool === "execute_command" ? { commandId: "app:go-back" } : {});
    assert.deepEqual([refused.reason, obsidian.requests.all.length - before], ["obsidian_unreachable", mishaps.length], why);
    assert.doesNotMatch(JSON.stringify(refused), /Diary/, why);
    assert.equal(/may have acted/.test(refused.hint), tool === "execute_command", why);
  }
  obsidian.mishaps.push(hangUp, fail);
  assert.equal((await call("list_commands")).commands.length, 3);
  assert.ok(!log().includes(API_KEY));
});

test("a silent plugin times out", async (t) => {
  const { refusal, obsidian, client } = await setUp(t, { OBSIDIAN_REQUEST_TIMEOUT_MS: "200" });
  obsidian.mishaps.push(() => {}, () => {});
  assert.match((await refusal("list_commands")).message, /in time/);
  assert.deepEqual(await statusOf(client), { status: "OK", service: "vaultcarver", authenticated: false, bridge: "unreachable" });
});

test("a wrong key is named as the cause, and the status still works", async (t) => {
  const { refusal, client } = await setUp(t, { OBSIDIAN_API_KEY: "wrong" });
  const { reason, code } = await refusal("get_note", ACTIVE);
  assert.deepEqual([reason, code], ["api_key_rejected", -32006]);
  assert.deepEqual(await statusOf(client), {
    status: "OK",
    service: "Obsidian Local REST API",
    authenticated: false,
    versions: { obsidian: "1.9.0", self: "5.1.0" },
    manifest: { id: "obsidian-local-rest-api", name: "Local REST API", version: "5.1.0" },
    bridge: "connected",
  });
});

test("the plugin's own certificate passes unless checked, or when trusted; no proxy is used", async (t) => {
  const vault = makeVault(t);
  const { cert, key, certFile } = makeCertificate(vault.home);
  const [obsidian, proxy] = [await startObsidian(t, { tls: { cert, key } }), await startObsidian(t)];
  const rows = [
    [{ OBSIDIAN_BASE_URL: `${obsidian.url}/` }, undefined],
    [{ OBSIDIAN_VERIFY_SSL: "true" }, "certificate_rejected"],
    [{ OBSIDIAN_VERIFY_SSL: "true", SSL_CERT_FILE: certFile }, undefined],
  ];
  for (const [env, reason] of rows) {
    const { result } = await connect(vault, { env: { ...obsidian.env, all_proxy: proxy.url, ...env } });
    assert.equal((await result("list_commands")).structuredContent.error?.data.reason, reason);
  }
  assert.deepEqual(proxy.requests.all, []);
});

test("Omnisearch is forwarded without the key, within the read scope", async (t) => {
  const omnisearch = await startObsidian(t);
  const { call, refusal } = await setUp(t, { OBSIDIAN_OMNISEARCH_URL: omnisearch.url });
  const found = { basename: "Note", score: 2.5, foundWords: ["a"], matches: [{ match: "a", offset: 3 }] };
  const excerpt = "<mark>a</mark><br>&lt;b&gt; &amp;lt; &#233;&#x1F600; &#0; &apos;&quot;";
  omnisearch.hits = [{ ...found, vault: "Vault", path: "Note.md", excerpt }, ...Array(49).fill({ ...found, path: "Private/Diary.md", excerpt })];
  const search = { mode: "omnisearch", query: "a & é" };
  const { result } = await call("search_notes", search);
  assert.deepEqual(result.hits, [{ ...found, filename: "Note.md", excerpt: "<mark>a</mark>\n<b> &lt; é😀 &#0; '\"" }]);
  assert.deepEqual([result.totalCount, result.truncated], [1, true]);
  assert.deepEqual([omnisearch.requests.all, omnisearch.keys], [["GET /search?q=a%20%26%20%C3%A9"], [undefined]]);

  for (const mishap of [(response) => response.end(), (response) => sendFailure(response, 500)]) {
    omnisearch.mishaps.push(mishap);
    assert.equal((await refusal("search_notes", search)).reason, "omnisearch_unreachable");
  }
});

test("Omnisearch's hits from another open vault do not pass as ours", async (t) => {
  const omnisearch = await startObsidian(t);
  omnisearch.hits = [{ vault: "Work", path: "Note.md", basename: "Note", score: 1, foundWords: [], matches: [], excerpt: "theirs" }];
  const search = { mode: "omnisearch", query: "a" };
  const { reason, hint } = await (await setUp(t, { OBSIDIAN_OMNISEARCH_URL: omnisearch.url })).refusal("search_notes", search);
  assert.equal(reason, "omnisearch_unreachable");
  assert.match(hint, /OBSIDIAN_VAULT_NAME/);
  const { call } = await setUp(t, { OBSIDIAN_OMNISEARCH_URL: omnisearch.url, OBSIDIAN_VAULT_NAME: "Work" });
  assert.equal((await call("search_notes", search)).result.totalCount, 1);
});

test("beyond loopback the key goes only to a certificate that is trusted or pinned", async (t) => {
  const vault = makeVault(t);
  const [{ cert, key, certFile }, other] = [makeCertificate(vault.home), makeCertificate(makeVault(t).home)];
  const obsidian = await startObsidian(t, { tls: { cert, key } });
  // libcurl keeps this name on loopback by itself, and to the bridge it is another host.
  const elsewhere = { OBSIDIAN_BASE_URL: obsidian.url.replace("127.0.0.1", "obsidian.localhost") };
  const rows = [
    [elsewhere, "certificate_rejected"],
    [{ ...elsewhere, OBSIDIAN_CERTIFICATE: other.certFile, SSL_CERT_FILE: certFile }, "certificate_rejected"],
    [{ OBSIDIAN_CERTIFICATE: other.certFile }, "certificate_rejected"],
    [{ ...elsewhere, OBSIDIAN_CERTIFICATE: certFile }, undefined],
    [{ ...elsewhere, OBSIDIAN_VERIFY_SSL: "false" }, undefined],
  ];
  for (const [env, reason] of rows) {
    const { result } = await connect(vault, { env: { ...obsidian.env, ...env } });
    assert.equal((await result("list_commands")).structuredContent.error?.data.reason, reason);
    assert.equal(obsidian.keys.splice(0).length, reason ? 0 : 1);
  }
});

test("the workspace is as saved, with a live active file when Obsidian answers", async (t) => {
  const { call, obsidian, vault } = await setUp(t);
  const savedAt = "2025-01-02T03:04:05.000Z";
  fs.utimesSync(vault.file(".obsidian/workspace.json"), new Date(savedAt), new Date(savedAt));
  const workspace = (activeFile, source) => ({
    ...(activeFile && { activeFile }),
    tabs: [["Note.md", "source"], [ODD, "preview"]].map(([path, mode]) => ({ path, view: "markdown", mode, active: path === activeFile })),
    recentFiles: ["Note.md"],
    source,
    savedAt,
  });
  for (const [active, shown] of [[ODD, ODD], ["Private/Diary.md"], ["Elsewhere.md"], []]) {
    obsidian.active = active;
    assert.deepEqual(await call("get_workspace"), workspace(shown, "bridge"));
  }
  obsidian.mishaps.push((response) => sendFailure(response, 401));
  const { notice, ...fallback } = await call("get_workspace");
  assert.deepEqual(fallback, workspace("Note.md", "saved"));
  assert.match(notice, /API key/);

  assert.deepEqual(await (await connect(vault)).call("get_workspace").then(({ source }) => source), "saved");
  assert.deepEqual((await (await connect(makeVault(t))).call("get_workspace")).tabs, []);
});
