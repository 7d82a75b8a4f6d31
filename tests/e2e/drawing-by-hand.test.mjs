// Drawings that a person made, and what callers get wrong about a drawing's items.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertFaultless, byId, elementsOf, holds, overlap, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault, sample } from "./support/vault.mjs";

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
  await session.call("create_drawing", { path, nodes: [{ id: "a" }, { id: "b" }], edges: MAP.edges });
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

// A zone with a caption, and in it two boxes with loose texts. An unbound arrow joins those.
function sketch() {
  const box = (id, x, y, width, height, more) => ({ id, type: "rectangle", x, y, width, height, ...more });
  const text = (id, x, y, words, fontSize = 20) => box(id, x, y, words.length * fontSize * 0.5, fontSize * 1.25, { type: "text", text: words, originalText: words, fontSize, fontFamily: 5 });
  const elements = [
    box("zone", 0, 0, 800, 400, { strokeStyle: "dashed" }), text("caption", 10, -30, "Office"),
    text("name", 60, 50, "Printer"), text("port", 50, 90, "port", 14), text("number", 110, 91, "631", 14), box("printer", 40, 40, 140, 90),
    box("server", 400, 40, 140, 90), text("title", 440, 72, "Server"),
    box("wire", 188, 85, 204, 0, { type: "arrow", points: [[0, 0], [204, 0]], endArrowhead: "arrow" }), text("word", 270, 55, "jobs"),
  ];
  return JSON.stringify({ type: "excalidraw", version: 2, elements, appState: {}, files: {} });
}

test("a hand-made drawing is read, edited and converted as a person sees it", async (t) => {
  const file = "Sketch.excalidraw";
  const vault = makeVault(t, { [file]: sketch() });
  const session = await connect(vault);
  const read = async () => byId(Object.values(await readGraph(session, file)).flat());
  const edit = async (tool, args) => {
    vault.write(file, sketch());
    return { reply: await session.call(tool, { path: file, ...args }), items: await read() };
  };
  const before = await read();
  const seen = ({ label, labelInferred, inside, from, to }) => [label, labelInferred, inside, from, to];
  assert.deepEqual([before.zone, before.printer, before.wire].map(seen), [
    ["Office", true, undefined, undefined, undefined],
    ["Printer", true, "zone", undefined, undefined],
    ["jobs", true, "zone", "printer", "server"],
  ]);
  await session.call("export_drawing", { path: file, format: "canvas" });
  const canvas = JSON.parse(vault.read("Sketch.canvas"));
  assert.deepEqual([...canvas.nodes, ...canvas.edges].map((item) => [item.id, item.text ?? item.label]), [
    ["zone", "Office"], ["printer", "Printer\nport 631"], ["server", "Server"], ["wire", "jobs"],
  ]);

  let { items } = await edit("update_drawing", { nodes: [{ id: "printer", y: 240, color: "red", label: "Plotter" }] });
  assert.deepEqual([items.name.label, items.port.y, items.wire.from, items.wire.label, items.server], ["Plotter", 290, "printer", "jobs", before.server]);
  const order = elementsOf(vault, file).map(({ id }) => id);
  assert.ok(order.indexOf("printer") < order.indexOf("name"));

  ({ items } = await edit("add_to_drawing", { nodes: [{ id: "disk" }], edges: [{ from: "server", to: "disk" }] }));
  assert.deepEqual([items.disk.inside, items.zone, items.server], ["zone", before.zone, before.server]);

  const grown = await edit("add_to_drawing", { nodes: [{ id: "cable", frame: "server" }] });
  assert.ok(holds(grown.items.server, grown.items.cable) && !overlap(grown.items.title, grown.items.cable));
  assert.equal(grown.reply.warnings, undefined);

  assert.deepEqual((await edit("delete_from_drawing", { ids: ["printer"] })).reply.deleted, ["printer", "name", "port", "number"]);
  assert.deepEqual((await edit("delete_from_drawing", { ids: ["zone"] })).reply.deleted, ["zone", "caption"]);
});

const drawings = sample("drawings");

test("edits leave real drawings with no fault that they did not have", { skip: !drawings && "no samples" }, async (t) => {
  const vault = makeVault(t, drawings);
  const session = await connect(vault);
  const [originals, edited] = [[], []];
  for (const name of fs.readdirSync(drawings).filter((each) => each.includes(".excalidraw"))) {
    const { nodes, edges } = await readGraph(session, name);
    const shape = nodes.find((node) => node.label && !["text", "image"].includes(node.shape));
    if (!shape) continue;
    const added = [{ id: "beside", place: { rightOf: shape.id } }, ...edges.slice(0, 1).map(({ id }) => ({ id: "between", between: id }))];
    await session.call("update_drawing", { path: name, nodes: [{ id: shape.id, label: "Renamed", color: "green", y: shape.y + 30 }] });
    await session.call("add_to_drawing", { path: name, nodes: added, edges: [{ from: shape.id, to: "beside" }] });
    assert.equal(byId((await readGraph(session, name)).nodes)[shape.id].label, "Renamed", name);
    originals.push(`${drawings}/${name}`);
    edited.push(vault.file(name));
  }
  const faults = judge([...originals, ...edited]).map((report) => report.faults.map(({ kind, id }) => `${kind} ${id}`));
  const fresh = edited.flatMap((file, at) => faults[originals.length + at].filter((fault) => !faults[at].includes(fault)).map((fault) => `${file}: ${fault}`));
  assert.deepEqual(fresh, []);
});
