// Resources, completion and subscriptions.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ERAS } from "./support/client.mjs";
import { TRANSPORTS, connectOver } from "./support/http.mjs";
import { Inbox, NS, modern, notification, request, startRaw } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const ODD = "Café/100% a+b #1.md";
const uriOf = (path) => `obsidian://vault/${path.split("/").map(encodeURIComponent).join("/")}`;
const FILES = { [ODD]: "---\ntags: [x]\n---\nBody #y\n", "Cave.md": "#x", "Private/Secret.md": "#secret", "picture.png": Buffer.from("\x89PNG\0", "latin1") };
const env = { OBSIDIAN_DENY_PATHS: "Private" };

for (const [transport, era] of TRANSPORTS.flatMap((one) => ERAS.map((other) => [one, other]))) {
  test(`resources are listed, read and completed within the scope (${transport}, ${era})`, async (t) => {
    const { client } = await connectOver(transport, makeVault(t, FILES), { era, env });
    const read = async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);
    const [template] = (await client.listResourceTemplates()).resourceTemplates;
    const complete = async (value) =>
      (await client.complete({ ref: { type: "ref/resource", uri: template.uriTemplate }, argument: { name: "path", value } })).completion.values;

    assert.deepEqual([template.uriTemplate, template.name], ["obsidian://vault/{+path}", "obsidian-vault-note"]);
    const { resources } = await client.listResources();
    assert.deepEqual(resources.map(({ uri }) => uri), ["obsidian://tags", "obsidian://status", uriOf(ODD), uriOf("Cave.md")]);

    const { stat, ...note } = await read(uriOf(ODD));
    assert.deepEqual(note, { path: ODD, content: FILES[ODD], frontmatter: { tags: ["x"] }, tags: ["x", "y"] });
    assert.equal(stat.size, FILES[ODD].length);
    const { tags } = await read("obsidian://tags");
    assert.deepEqual(Object.fromEntries(tags.map(({ name, count }) => [name, count])), { x: 2, y: 1 });
    assert.deepEqual(await read("obsidian://status"), { status: "OK", service: "vaultcarver", authenticated: false, bridge: "off" });

    assert.deepEqual(await complete("ca"), [ODD, "Cave.md"]);
    assert.deepEqual(await complete("A+B"), [ODD]);
    assert.deepEqual(await complete("secret"), []);
  });

  test(`a change on disk reaches a subscriber (${transport}, ${era})`, async (t) => {
    const vault = makeVault(t, FILES);
    const { client } = await connectOver(transport, vault, { era, env });
    const heard = new Inbox();
    client.setNotificationHandler("notifications/resources/updated", ({ params }) => heard.add(params.uri));
    client.setNotificationHandler("notifications/resources/list_changed", () => heard.add("list"));
    if (era === "legacy") await client.subscribeResource({ uri: uriOf(ODD) });
    else await client.listen({ resourceSubscriptions: [uriOf(ODD)], resourcesListChanged: true });

    vault.write(ODD, "changed");
    assert.equal(await heard.take(), uriOf(ODD));
    vault.write("New.md", "");
    await heard.take((what) => what === "list");
  });
}

test("a failed read has the era's code and a tool's data", async (t) => {
  const wire = startRaw(makeVault(t, FILES), { env });
  await wire.shakeHands();
  const rows = [
    [uriOf("cave.md"), "note_missing"],
    [uriOf("Private/Secret.md"), "path_forbidden"],
    [uriOf("Café"), "path_is_directory"],
    [uriOf("picture.png"), "not_utf8"],
    ["obsidian://vault/%2E%2E/home", "path_traversal"],
    ["obsidian://vault/%252E%252E/home", "note_missing"],
    ["other://thing", "note_missing"],
  ];
  for (const [uri, reason] of rows) {
    const read = request(1, "resources/read", { uri });
    for (const [message, code] of [[read, -32002], [modern(read), -32602]]) {
      const { error } = await wire.ask(message);
      assert.deepEqual([error.code, error.data.reason, error.data.uri], [code, reason, uri]);
    }
  }
});

test("pages hold every note once, though notes come and go between them", async (t) => {
  const names = Array.from({ length: 450 }, (_, number) => `n${String(number).padStart(3, "0")}.md`);
  const vault = makeVault(t, Object.fromEntries(names.map((name) => [name, ""])));
  const wire = startRaw(vault);
  const page = async (cursor) => (await wire.ask(modern(request(1, "resources/list", { cursor })))).result;
  const first = await page();
  fs.rmSync(vault.file(names[0]));
  const second = await page(first.nextCursor);
  assert.ok(!("nextCursor" in second));
  assert.deepEqual([...first.resources.slice(2), ...second.resources].map(({ name }) => name), names);

  const reference = { ref: { type: "ref/resource", uri: "obsidian://vault/{+path}" }, argument: { name: "path", value: "" } };
  const { completion } = (await wire.ask(modern(request(2, "completion/complete", reference)))).result;
  assert.deepEqual([completion.values.length, completion.total, completion.hasMore], [100, 449, true]);
});

test("nothing is said of hidden or unsubscribed files", async (t) => {
  const vault = makeVault(t, FILES);
  const wire = startRaw(vault, { env });
  await wire.shakeHands();
  for (const path of ["Private/Secret.md", ODD, "Cave.md"]) await wire.ask(request(1, "resources/subscribe", { uri: uriOf(path) }));
  await wire.ask(request(2, "resources/unsubscribe", { uri: uriOf(ODD) }));
  for (const path of ["Private/Secret.md", "Private/New.md", ODD, "Cave.md"]) vault.write(path, "changed");
  await wire.method("notifications/resources/updated");
  await wire.endInput();
  const said = new Set(wire.received.filter(({ method }) => method).map(({ method, params }) => params.uri ?? method));
  assert.deepEqual([...said], [uriOf("Cave.md")]);
});

test("each listen is acknowledged, tagged and ended by itself", async (t) => {
  const vault = makeVault(t, FILES);
  const wire = startRaw(vault, { env });
  const listen = async (id, notifications) => {
    wire.send(modern(request(id, "subscriptions/listen", { notifications })));
    return (await wire.method("notifications/subscriptions/acknowledged")).params;
  };
  const wanted = { toolsListChanged: true, resourceSubscriptions: ["obsidian://tags", uriOf("Private/Secret.md"), "other://thing"] };
  const tag = { [`${NS}subscriptionId`]: "kept" };
  assert.deepEqual(await listen("kept", wanted), { notifications: { resourceSubscriptions: ["obsidian://tags"] }, _meta: tag });
  await listen("dropped", wanted);
  wire.send(notification("notifications/cancelled", { requestId: "dropped" }));
  await wire.ask(modern(request(1, "prompts/list")));

  vault.write("Cave.md", "#z");
  assert.deepEqual((await wire.method("notifications/resources/updated")).params, { uri: "obsidian://tags", _meta: tag });
  await wire.endInput();
  assert.equal((await wire.response("kept")).result.resultType, "complete");
  assert.equal(wire.received.filter((message) => JSON.stringify(message).includes("dropped")).length, 1);
});
