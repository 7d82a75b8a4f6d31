// What the review page is sent for each kind of file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { note, reword, startReview } from "./review/support.mjs";
import { YES, connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="10"><script>alert(1)</script></svg>`;
const changedRuns = (file) => file.hunks.flatMap((hunk) => hunk.rows).flatMap((row) => row.runs).filter(([mark]) => mark !== "=");

async function setUp(t, files) {
  const vault = makeVault(t, files);
  const agent = await connect(vault, { args: ["--enable-delete"], answer: YES });
  const { ask } = await startReview(vault);
  return { agent, ask, shown: async (change, more) => (await ask("files", { id: (await change).changeId, ...more })).files[0] };
}

test("text is shown as it reads, however it was saved", async (t) => {
  const long = "word ".repeat(400_000);
  const { agent, shown } = await setUp(t, {
    "Windows.md": "\ufeff# Café\r\n\r\n1\r\n2\r\n3\r\nSow leeks\r\n",
    "Wide.md": Buffer.from("\ufeffПривет\n", "utf16le"),
    "Long.md": `${long}leeks ${long}`,
  });
  const edited = await shown(reword(agent, "Windows.md", "leeks", "peas"));
  assert.deepEqual([edited.hunks[0].section, changedRuns(edited)], ["Café", [["-", "leeks"], ["+", "peas"]]]);
  assert.deepEqual(changedRuns(await shown(agent.call("delete_note", { target: note("Wide.md") }))), [["-", "Привет"]]);
  const inLongLine = await shown(reword(agent, "Long.md", "leeks", "peas"));
  assert.deepEqual(changedRuns(inLongLine), [["-", "leeks"], ["+", "peas"]]);
  assert.ok(JSON.stringify(inLongLine).length < 2000);
});

test("an image is its two versions, and other bytes are their sizes", async (t) => {
  const { agent, shown } = await setUp(t, { "Logo.svg": svg(20) });
  const attach = (name, bytes) => agent.call("write_attachment", { name, base64: Buffer.from(bytes).toString("base64"), overwrite: true });
  const { before, after } = await shown(attach("Logo.svg", svg(30)));
  assert.deepEqual([before.width, after.width, after.src], [20, 30, `data:image/svg+xml;base64,${btoa(svg(30))}`]);
  assert.deepEqual(await shown(attach("Scan.pdf", [0xff, 0, 0, 1])), { path: "Scan.pdf", action: "created", bytesAfter: 4, binary: true });
});

test("the back of a drawing's note is words, without its data", async (t) => {
  const { agent, shown } = await setUp(t, {});
  const path = "Flow.excalidraw.md";
  await agent.call("create_drawing", { path, nodes: [{ id: "a", label: "Roof" }] });
  const file = await shown(agent.call("manage_frontmatter", { target: note(path), operation: "set", key: "status", value: "draft" }));
  assert.deepEqual([file.after, changedRuns(file)], [undefined, [["+", "status: draft"]]]);
  const moved = await shown(agent.call("update_drawing", { path, nodes: [{ id: "a", x: 500, y: 500 }] }));
  assert.deepEqual([moved.items, moved.movedCount, moved.hunks], [[], 1, undefined]);
});

test("a permanent delete leaves nothing to see or to find", async (t) => {
  const { agent, ask } = await setUp(t, {});
  const changes = [await agent.call("write_note", { target: note("A.md"), content: "canary one\n" }), await reword(agent, "A.md", "one", "two")];
  assert.equal((await ask("changes", { limit: 9, text: "canary" })).changes.length, 2);
  changes.push(await agent.call("delete_note", { target: note("A.md"), permanent: true }));
  assert.deepEqual((await ask("changes", { limit: 9, text: "canary" })).changes, []);
  for (const { changeId: id } of changes) {
    assert.deepEqual(Object.keys((await ask("files", { id })).files[0]), ["path", "action"]);
    assert.equal((await ask("entry", { id })).undoable, false);
  }
});
