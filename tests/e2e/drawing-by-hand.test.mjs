// What callers get wrong about a drawing's items, and links on shapes that a person drew.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, byId, elementsOf, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const path = "Map.excalidraw.md";
const MAP = { nodes: [{ id: "a", frame: "f" }, { id: "b" }], edges: [{ from: "a", to: "b" }], frames: [{ id: "f" }] };

test("an unknown field of a node, an edge, a frame or a layout is refused", async (t) => {
  const vault = makeVault(t, { "Note.md": "# One\n" });
  const session = await connect(vault);
  await session.call("create_drawing", { path, ...MAP });
  const before = vault.snapshot();
  for (const [tool, args, argument] of [
    ["update_drawing", { nodes: [{ id: "a" }, { id: "b", colour: "red" }] }, "nodes[1].colour"],
    ["update_drawing", { edges: [{ id: "a->b", style: "dashed" }] }, "edges[0].style"],
    ["update_drawing", { frames: JSON.stringify([{ id: "f", name: "F" }]) }, "frames[0].name"],
    ["add_to_drawing", { nodes: [{ id: "c", text: "C" }] }, "nodes[0].text"],
    ["add_to_drawing", { edges: [{ from: "b", to: "a", dashed: true }] }, "edges[0].dashed"],
    ["create_drawing", { overwrite: true, frames: [{ id: "f", children: ["a"] }] }, "frames[0].children"],
    ["layout_drawing", { layout: { rankdir: "LR" } }, "layout.rankdir"],
    ["draw_notes", { source: "Note.md", kind: "outline", layout: { kind: "tree" } }, "layout.kind"],
  ]) {
    const refusal = await session.refusal(tool, { path, ...args });
    assert.deepEqual([refusal.reason, refusal.argument], ["invalid_arguments", argument]);
  }
  assert.match((await session.refusal("update_drawing", { path, nodes: [{ id: "a", colour: "red" }] })).message, /"color"/);
  assert.deepEqual(vault.snapshot(), before);

  const { nodes, edges, frames } = await readGraph(session, path);
  const unchanged = await session.call("update_drawing", { path, nodes, edges, frames });
  assert.deepEqual([unchanged.changeId, unchanged.warnings], [undefined, undefined]);
  assert.deepEqual((await session.call("create_drawing", { path: "Copy", nodes, edges, frames })).warnings, []);
  await session.call("update_drawing", { path, nodes, frames: [{ ...frames[0], x: frames[0].x + 900 }] });
  assert.deepEqual((await readGraph(session, path)).nodes.map(({ x }) => x), [nodes[0].x + 900, nodes[1].x]);
});

test("a link on a hand-drawn shape is listed under a short id, and follows a move", async (t) => {
  const vault = makeVault(t, { "Plan.md": "" });
  const session = await connect(vault);
  await session.call("create_drawing", { path, ...MAP });
  const short = elementsOf(vault, path).find((element) => element.customData?.vaultcarver.id === "a").id;
  const long = "V1StGXR8_Z5jdHi6B-myT";
  vault.write(path, vault.read(path).replaceAll(short, long).replaceAll('"vaultcarver"', '"other"'));

  assert.deepEqual((await session.call("update_drawing", { path, nodes: [{ id: long, link: "Plan.md" }] })).updated, [long]);
  const elements = elementsOf(vault, path);
  const shape = elements.find((element) => element.link && !element.isDeleted);
  assert.match(shape.id, /^[0-9A-Za-z]{8}$/);
  assert.ok(vault.read(path).includes(`## Element Links\n${shape.id}: [[Plan]]\n`));
  assert.deepEqual([byId(elements)[long].isDeleted, byId(elements)[long].version], [true, 2]);
  const live = elements.filter((element) => !element.isDeleted);
  assert.ok(!JSON.stringify(live, (key, value) => (key === "customData" ? null : value)).includes(long));
  assertFaultless(judge([vault.file(path)], ["--strict"]));

  await session.call("move_path", { source: "Plan.md", destination: "Roadmap.md" });
  await session.call("update_drawing", { path, nodes: [{ id: long, color: "red" }] });
  const graph = await readGraph(session, path);
  assert.deepEqual([graph.nodes.length, byId(graph.nodes)[long].link, graph.edges[0].from], [2, "[[Roadmap]]", long]);
});

test("a long Mermaid text comes in pages of whole lines", async (t) => {
  const session = await connect(makeVault(t, {}));
  const nodes = Array.from({ length: 40 }, (_, at) => ({ id: `n${at}`, link: `https://example.com/${"x".repeat(1500)}` }));
  await session.call("create_drawing", { path, nodes });
  const first = await session.call("read_drawing", { path, format: "mermaid" });
  assert.ok(first.mermaid.length < 50_000 && first.mermaid.endsWith("\n"));
  const second = await session.call("read_drawing", { path, format: "mermaid", cursor: first.nextCursor });
  assert.equal(second.nextCursor, undefined);
  assert.deepEqual((first.mermaid + second.mermaid).match(/(?<=^ {2}click )\w+/gm), nodes.map((node) => node.id));
});
