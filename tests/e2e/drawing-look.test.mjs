// Shapes made of parts, compartments, heads, nested frames, titles and the default look.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, byId, editByHand, elementsOf, named, readGraph } from "./drawing/support.mjs";
import { connect, textOf } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const path = "Look.excalidraw.md";
const SHAPES = ["rounded", "pill", "circle", "cylinder", "hexagon", "parallelogram", "subroutine", "document", "note", "actor"];
const NESTED = {
  frames: [{ id: "core", frame: "services" }, { id: "cloud", label: "Cloud" }, { id: "services", frame: "cloud", color: "red" }],
  nodes: [{ id: "user" }, { id: "gate", frame: "cloud" }, { id: "api", frame: "services" }, { id: "db", shape: "cylinder", frame: "core" }],
  edges: [{ from: "user", to: "gate" }, { from: "gate", to: "services" }, { from: "api", to: "db" }],
};

async function drawn(t, request) {
  const vault = makeVault(t);
  const session = await connect(vault);
  await session.call("create_drawing", { path, ...request });
  const live = () => elementsOf(vault, path).filter((element) => !element.isDeleted);
  return { vault, session, live, read: () => readGraph(session, path) };
}

const groupOf = (elements, id) => elements.filter((element) => element.groupIds.includes(named(elements, id).groupIds[0]));
const holds = (outer, inner) =>
  outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.width >= inner.x + inner.width && outer.y + outer.height >= inner.y + inner.height;
const parents = ({ frames, nodes }) => Object.fromEntries([...frames, ...nodes].map(({ id, frame }) => [id, frame]));
const assertClean = (vault) => assertFaultless(judge([vault.file(path)], ["--strict", "--layout", "--max-crossings", "9"]));

test("each shape reads back as asked, turns into the next, and moves and grows as one", async (t) => {
  const { vault, session, live, read } = await drawn(t, {
    nodes: SHAPES.map((shape) => ({ id: shape, shape, color: "teal" })),
    edges: SHAPES.slice(1).map((to, index) => ({ from: SHAPES[index], to })),
  });
  const facts = async () => (await read()).nodes.map(({ label, shape, color, group }) => [label, shape, color, group]);
  assert.deepEqual(await facts(), SHAPES.map((shape) => [shape, shape, "teal", undefined]));
  assert.deepEqual((await read()).others, []);

  const before = groupOf(live(), "cylinder");
  assert.deepEqual(before.map(({ type }) => type), ["line", "rectangle", "text", "line"]);
  const { x, y } = named(before, "cylinder");
  await session.call("update_drawing", { path, nodes: [{ id: "cylinder", x: x + 900, y }] });
  assert.deepEqual(groupOf(live(), "cylinder").map((part, index) => Math.round(part.x - before[index].x)), [900, 900, 900, 900]);
  await session.call("update_drawing", { path, nodes: [{ id: "cylinder", width: 300, height: 200 }] });
  const [outline] = groupOf(live(), "cylinder");
  assert.deepEqual([outline.width, outline.height], [300, 200]);

  const next = (index) => SHAPES[(index + 1) % SHAPES.length];
  await session.call("update_drawing", { path, nodes: SHAPES.map((id, index) => ({ id, shape: next(index) })) });
  assert.deepEqual(await facts(), SHAPES.map((shape, index) => [shape, next(index), "teal", undefined]));
  assertClean(vault);
  await session.call("delete_from_drawing", { path, ids: SHAPES });
  assert.deepEqual(live(), []);
});

test("rows, letters, heads, end labels and the title read back, and can be changed", async (t) => {
  const order = { id: "Order", rows: [["+id: int", "# not a heading"], [], ["+pay()"]], fontSize: "l" };
  const edge = { from: "Order", to: "list", line: "thick", startHead: "diamond_outline", endHead: "cardinality_zero_or_many", startLabel: "1", endLabel: "0..*" };
  const { vault, session, live, read } = await drawn(t, {
    title: "Orders",
    nodes: [order, { id: "list", label: "- one\n- two" }, { id: "right", align: "right" }],
    edges: [edge],
  });
  const first = await read();
  const nodes = byId(first.nodes);
  assert.deepEqual([nodes.Order.rows, nodes.Order.fontSize, nodes.right.align], [order.rows, "l", "right"]);
  assert.deepEqual(first.edges, [{ id: "Order->list", arrow: "both", ...edge }]);
  assert.equal(live().find(({ originalText }) => originalText === "- one\n- two").textAlign, "left");
  assert.equal((await session.call("read_drawing", { path })).title, "Orders");
  const title = live().find(({ text }) => text === "Orders");
  assert.ok(first.nodes.every((node) => node.y > title.y + title.height));

  const bytes = vault.read(path);
  await session.call("update_drawing", { path, nodes: first.nodes, edges: first.edges, title: "Orders" });
  assert.equal(vault.read(path), bytes);

  const rows = [["a line that is a good deal longer than the others"]];
  await session.call("update_drawing", { path, title: "", nodes: [{ id: "Order", rows }], edges: [{ id: "Order->list", line: "solid", startHead: "none", startLabel: "" }] });
  const second = await read();
  assert.deepEqual(byId(second.nodes).Order.rows, rows);
  assert.deepEqual(second.edges, [{ id: "Order->list", from: "Order", to: "list", line: "solid", arrow: "end", endHead: edge.endHead, endLabel: "0..*" }]);
  assert.deepEqual(live().filter(({ type }) => type === "text").map(({ text }) => text).sort(), ["- one\n- two", "0..*", "Order", rows[0][0], "right"]);
  assert.ok(groupOf(live(), "Order").every((part) => holds(named(live(), "Order"), part)));
  assertClean(vault);
});

test("an entity's attributes stand in columns, and read back as rows", async (t) => {
  const { vault, live, read } = await drawn(t, { mermaid: 'erDiagram\nA {\n string name "as shown"\n int id PK\n}' });
  assert.deepEqual(live().filter(({ type }) => type === "text").map(({ text }) => text), ["A", "string\nint", "name\nid", " \nPK", "– as shown\n "]);
  assert.deepEqual((await read()).nodes[0].rows, [["string name – as shown", "int id PK"]]);
  assertClean(vault);
});

test("frames nest, and stay nested as they are regrouped and deleted", async (t) => {
  const { vault, session, live, read } = await drawn(t, NESTED);
  const assertNested = async (expected) => {
    const graph = await read();
    assert.deepEqual(parents(graph), expected);
    const frames = byId(graph.frames);
    for (const item of [...graph.nodes, ...graph.frames]) assert.ok(!item.frame || holds(frames[item.frame], item), item.id);
  };
  await assertNested(parents(NESTED));
  assert.deepEqual((await read()).frames.map(({ color }) => color), [undefined, undefined, "red"]);
  assert.deepEqual(NESTED.frames.map(({ id }) => named(live(), id).type), ["rectangle", "frame", "rectangle"]);
  const painted = ["services", "core", "db", "cloud"].map((id) => live().findIndex((element) => element.customData?.vaultcarver.id === id));
  assert.deepEqual(painted, painted.toSorted((a, b) => a - b));
  assert.deepEqual((await session.call("read_drawing", { path, ids: ["services"] })).nodes.map(({ id }) => id), ["api", "db"]);

  const cycle = await session.result("update_drawing", { path, frames: [{ id: "cloud", frame: "core" }] });
  assert.match(textOf(cycle), /within itself/);
  await session.call("add_to_drawing", { path, frames: [{ id: "world" }], nodes: [{ id: "cache", frame: "core" }] });
  await session.call("update_drawing", { path, frames: [{ id: "cloud", frame: "world" }] });
  const all = { ...parents(NESTED), cache: "core", cloud: "world", world: undefined };
  await assertNested(all);
  for (const frame of ["cloud", "services"]) {
    await session.call("update_drawing", { path, frames: [{ id: "core", frame }] });
    await assertNested({ ...all, core: frame });
  }
  await session.call("delete_from_drawing", { path, ids: ["services"] });
  delete all.services;
  await assertNested({ ...all, api: "cloud", core: "cloud" });
  assertClean(vault);
});

test("a person's copy of a shape is one node, and what they drag out of a box has left it", async (t) => {
  const { vault, read } = await drawn(t, NESTED);
  editByHand(vault, path, (elements) => {
    const copy = JSON.parse(JSON.stringify(groupOf(elements, "db")));
    const renamed = (id) => id && `${id.slice(0, 7)}_`;
    for (const element of copy) {
      Object.assign(element, { id: renamed(element.id), containerId: renamed(element.containerId), x: element.x + 2000, frameId: null, groupIds: ["copy"] });
      element.boundElements = element.boundElements.filter(({ type }) => type === "text").map(({ id, type }) => ({ id: renamed(id), type }));
    }
    elements.push(...copy);
    Object.assign(named(elements, "api"), { x: -3000, frameId: null });
  });
  const { nodes, others } = await read();
  assert.deepEqual(nodes.filter(({ label }) => label === "db").map(({ shape, frame }) => [shape, frame]), [["cylinder", "core"], ["cylinder", undefined]]);
  assert.deepEqual([byId(nodes).api.frame, others], [undefined, []]);
});

test("with no colours or sizes asked for, frames differ and nodes of a kind agree", async (t) => {
  const labels = ["Go", "Check the stock", "Send the invoice out"];
  const { session, live, read } = await drawn(t, {
    frames: labels.map((_, index) => ({ id: `f${index}` })),
    nodes: labels.map((id, index) => ({ id, frame: `f${index}` })),
  });
  const backdrops = live().filter(({ type }) => type === "line");
  assert.equal(new Set(backdrops.map(({ backgroundColor }) => backgroundColor)).size, 3);
  assert.deepEqual([...new Set(live().filter(({ type }) => type === "text").map(({ fontSize }) => fontSize))], [20]);
  await session.call("add_to_drawing", { path, nodes: [{ id: "Rest" }] });
  await session.call("update_drawing", { path, nodes: [{ id: "Go", label: "Start" }] });
  const { nodes, frames } = await read();
  assert.equal(new Set(nodes.map(({ width, height }) => `${width}x${height}`)).size, 1);
  assert.deepEqual([...nodes, ...frames].filter(({ color }) => color), []);
});

test("create_drawing can return the preview", async (t) => {
  const session = await connect(makeVault(t));
  const image = ({ content }) => content.find(({ type }) => type === "image").data;
  const made = await session.result("create_drawing", { path, ...NESTED, preview: true });
  assert.deepEqual(made.structuredContent.counts, { nodes: 4, edges: 3, frames: 3 });
  assert.equal(image(made), image(await session.result("preview_drawing", { path })));
});

test("a final state is a ringed dot until it gets a label, and stereotypes are told apart", async (t) => {
  const { session, live, read } = await drawn(t, { mermaid: "stateDiagram\n[*] --> A\nA --> [*]" });
  const dots = () => live().filter((element) => element.customData?.vaultcarver?.part === "dot");
  await session.call("update_drawing", { path, nodes: [{ id: "root_end", x: 400, y: 400 }] });
  assert.deepEqual(dots().map(({ width, backgroundColor }) => [width, backgroundColor]), [[14, named(live(), "root_end").strokeColor]]);
  assert.ok(dots()[0].x > 400 && dots()[0].y > 400);
  assert.deepEqual((await read()).others, []);
  await session.call("update_drawing", { path, nodes: [{ id: "root_end", label: "Done" }] });
  assert.deepEqual(dots(), []);

  await session.call("create_drawing", { path, overwrite: true, mermaid: "classDiagram\nclass A\nclass B <<interface>>\nclass C <<enumeration>>" });
  assert.equal(new Set(["A", "B", "C"].map((id) => named(live(), id).backgroundColor)).size, 3);
});
