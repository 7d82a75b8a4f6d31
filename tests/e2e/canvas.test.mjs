// The drawing tools on Obsidian's canvases.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertFaultless, byId, holds, overlap, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="200"><rect width="800" height="200" fill="teal"/></svg>';
const FILES = { "Plan.md": "---\na: hidden\n---\nOpening words\n# Dates\nIn **May**\n", "wide.svg": PICTURE };
const card = (id, x, y, more = {}) => ({ id, type: "text", text: id, x, y, width: 250, height: 60, ...more });
const printed = (nodes, edges) => {
  const list = (items) => (items.length === 0 ? "[]" : `[\n${items.map((item) => `\t\t${JSON.stringify(item)}`).join(",\n")}\n\t]`);
  return `{\n\t"nodes":${list(nodes)},\n\t"edges":${list(edges)}\n}`;
};
const link = (from, to, fromSide = "bottom", toSide = "top") => ({ id: `${from}->${to}`, fromNode: from, fromSide, toNode: to, toSide });
const itemsOf = (vault, name) => {
  const { nodes = [], edges = [] } = JSON.parse(vault.read(name));
  return byId([...nodes, ...edges]);
};

function assertNoCardsOverlap(items) {
  const cards = Object.values(items).filter((item) => item.type && item.type !== "group");
  assert.deepEqual(cards.flatMap((a, at) => cards.slice(0, at).filter((b) => overlap(a, b)).map((b) => `${a.id} ${b.id}`)), []);
}

test("a new canvas has each sort of card, printed as Obsidian prints it", async (t) => {
  const vault = makeVault(t, FILES);
  const session = await connect(vault);
  const nodes = [
    { id: "a", label: 'Say "hi"', color: "green", x: 0, y: 0 },
    { id: "b", file: "Plan#Dates", x: 0, y: 200 },
    { id: "c", file: "wide.svg", color: "#123456", x: 600, y: 0 },
    { id: "d", link: "https://example.com/", x: 600, y: 200 },
    { id: "e", label: "The plan", link: "Plan.md", shape: "diamond", x: 0, y: -200 },
  ];
  const edges = [{ from: "a", to: "b", label: "go" }, { from: "b", to: "d", arrow: "start", line: "dashed" }];
  const { warnings } = await session.call("create_drawing", { path: "New.canvas", nodes, edges });
  assert.equal(vault.read("New.canvas"), printed([
    card("a", 0, 0, { text: 'Say "hi"', color: "4" }),
    { id: "b", type: "file", file: "Plan.md", subpath: "#Dates", x: 0, y: 200, width: 400, height: 400 },
    { id: "c", type: "file", file: "wide.svg", x: 600, y: 0, width: 400, height: 100, color: "#123456" },
    { id: "d", type: "link", url: "https://example.com/", x: 600, y: 200, width: 400, height: 400 },
    card("e", 0, -200, { text: "[[Plan|The plan]]" }),
  ], [{ ...link("a", "b"), label: "go" }, { ...link("b", "d", "right", "left"), fromEnd: "arrow", toEnd: "none" }]));
  assert.deepEqual(warnings.map((warning) => warning.split(":")[0]), ['A canvas has no shape "diamond"', "A canvas has no dashed line"]);

  const read = await readGraph(session, "New.canvas");
  assert.deepEqual(read.nodes.map((node) => [node.label, node.file, node.link, node.color]), [
    ['Say "hi"', undefined, undefined, "green"],
    ["Plan#Dates", "Plan.md#Dates", undefined, undefined],
    ["wide.svg", "wide.svg", undefined, "#123456"],
    ["https://example.com/", undefined, "https://example.com/", undefined],
    ["[[Plan|The plan]]", undefined, "[[Plan]]", undefined],
  ]);
  const before = vault.read("New.canvas");
  await session.call("update_drawing", { path: "New.canvas", nodes: read.nodes, edges: read.edges });
  assert.equal(vault.read("New.canvas"), before);
  const { elements } = await session.call("read_drawing", { path: "New.canvas", format: "raw", ids: ["d"] });
  assert.deepEqual(elements, [itemsOf(vault, "New.canvas").d]);
  const missing = await session.result("add_to_drawing", { path: "New.canvas", nodes: [{ id: "x", file: "Gone.md" }] });
  assert.equal(missing.isError, true);
});

test("layouts keep cards apart and in their groups, and settle", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const mermaid = "flowchart LR\nsubgraph outer\na-->b\nsubgraph inner\nc-->d\nend\nend\nb-->c\nd-->e & f\nf-->outer";
  await session.call("create_drawing", { path: "L.canvas", mermaid });
  for (const type of [undefined, "tree", "grid", "network", "mindmap"]) {
    await session.call("layout_drawing", { path: "L.canvas", layout: { type } });
    const items = itemsOf(vault, "L.canvas");
    assertNoCardsOverlap(items);
    const within = (group) => Object.keys(items).filter((id) => id !== group && items[id].type && holds(items[group], items[id])).sort();
    assert.deepEqual([within("outer"), within("inner")], [["a", "b", "c", "d", "inner"], ["c", "d"]], type);
    if (!type) assert.deepEqual(items["a->b"], link("a", "b", "right", "left"));
    const once = vault.read("L.canvas");
    await session.call("layout_drawing", { path: "L.canvas", layout: { type } });
    assert.equal(vault.read("L.canvas"), once, type);
  }
});

test("an edit changes only the bytes concerned, in any layout of the file", async (t) => {
  const forms = {
    app: (canvas) => printed(canvas.nodes, canvas.edges),
    line: (canvas) => JSON.stringify(canvas),
    spaces: (canvas) => `\uFEFF${JSON.stringify({ ...canvas, extra: [1.5] }, null, 2).replaceAll("\n", "\r\n")}\r\n`,
  };
  const vault = makeVault(t);
  const session = await connect(vault);
  for (const [name, form] of Object.entries(forms)) {
    const file = `${name}.canvas`;
    const canvas = { nodes: [card("a", 0, 0, { mine: true }), card("b", 0.5, 200, { color: "1" })], edges: [link("a", "b", "left", "left")] };
    vault.write(file, form(canvas));
    const step = async (tool, args, change) => {
      await session.call(tool, { path: file, ...args });
      change(canvas);
      assert.equal(vault.read(file), form(canvas), `${name}: ${tool}`);
    };
    await step("update_drawing", { nodes: [{ id: "a", label: "é\t/", color: "red", x: 10 }, { id: "b", color: "" }] }, ({ nodes }) => {
      Object.assign(nodes[0], { text: "é\t/", color: "1", x: 10 });
      delete nodes[1].color;
    });
    await step("add_to_drawing", { nodes: [{ id: "c", x: 600, y: 0 }], edges: [{ from: "a", to: "c" }] }, ({ nodes, edges }) => {
      nodes.push(card("c", 600, 0));
      edges.push(link("a", "c", "right", "left"));
    });
    await step("update_drawing", { nodes: [{ id: "c", x: 0, y: -300 }] }, ({ nodes, edges }) => {
      Object.assign(nodes[2], { x: 0, y: -300 });
      edges[1] = link("a", "c", "top", "bottom");
    });
    await step("delete_from_drawing", { ids: ["a"] }, ({ nodes, edges }) => [nodes.shift(), edges.splice(0)]);
  }
});

test("a card goes beside, between or into a group, and a group moves with its cards", async (t) => {
  const group = { id: "g", type: "group", x: 580, y: -20, width: 290, height: 100, label: "G" };
  const vault = makeVault(t, { "B.canvas": printed([card("a", 0, 0), card("b", 0, 140), card("in", 600, 0), group], [link("a", "b")]) });
  const session = await connect(vault);
  const edit = async (tool, args) => {
    await session.call(tool, { path: "B.canvas", ...args });
    const items = itemsOf(vault, "B.canvas");
    assertNoCardsOverlap(items);
    return items;
  };
  let items = await edit("add_to_drawing", { nodes: [{ id: "mid", between: "a->b" }, { id: "side", place: { leftOf: "a" } }] });
  assert.ok(items.a.y < items.mid.y && items.mid.y < items.b.y && items.mid.x === items.a.x);
  assert.ok(items.side.x < items.a.x && items.side.y === items.a.y);
  assert.deepEqual(Object.values(items).filter((item) => item.fromNode).map((edge) => `${edge.fromNode} ${edge.toNode}`).sort(), ["a mid", "mid b"]);
  assert.deepEqual(items.g, group);
  items = await edit("add_to_drawing", { nodes: [{ id: "too", frame: "g" }] });
  assert.ok(holds(items.g, items.too) && holds(items.g, items.in));
  const moved = await edit("update_drawing", { frames: [{ id: "g", x: items.g.x + 500, label: "H" }] });
  assert.deepEqual([moved.g, moved.in], [{ ...items.g, x: items.g.x + 500, label: "H" }, { ...items.in, x: items.in.x + 500 }]);
  items = await edit("update_drawing", { nodes: [{ id: "in", frame: "" }] });
  assert.deepEqual([overlap(items.g, items.in), items.g, items.too], [false, moved.g, moved.too]);
});

test("notes are drawn as file cards, and a refresh respects the person's changes", async (t) => {
  const vault = makeVault(t, { "Hub.md": "# One\n[[A]] [[B]]\n# Two\n", "A.md": "a", "B.md": "b", "C.md": "c" });
  const session = await connect(vault);
  await session.call("draw_notes", { path: "Map.canvas", kind: "links", source: "Hub.md" });
  const first = vault.read("Map.canvas");
  await session.call("draw_notes", { path: "Map.canvas" });
  assert.equal(vault.read("Map.canvas"), first);

  const canvas = JSON.parse(first);
  const moved = Object.assign(canvas.nodes.find((node) => node.file === "A.md"), { x: 3000, color: "2" });
  canvas.nodes.push(card("mine", -3000, 0));
  vault.write("Map.canvas", JSON.stringify(canvas));
  vault.write("Hub.md", "# One\n[[A]] [[C]]\n# Two\n");
  const { added, removed } = await session.call("draw_notes", { path: "Map.canvas" });
  assert.deepEqual([added, removed], [["C.md"], ["B.md"]]);
  const items = itemsOf(vault, "Map.canvas");
  assert.deepEqual([items["A.md"], items.mine, items["C.md"].file], [moved, card("mine", -3000, 0), "C.md"]);
  assertNoCardsOverlap(items);

  const outline = { path: "Outline.canvas", kind: "outline", source: "Hub.md", lists: false };
  const texts = () => JSON.parse(vault.read(outline.path)).nodes.map((node) => node.text);
  await session.call("draw_notes", outline);
  assert.deepEqual(texts(), ["[[Hub]]", "[[Hub#One|One]]", "[[Hub#Two|Two]]"]);
  vault.write("Hub.md", "# One\n# Deux\n");
  await session.call("draw_notes", outline);
  assert.deepEqual(texts(), ["[[Hub]]", "[[Hub#One|One]]", "[[Hub#Deux|Deux]]"]);
});

test("pictures show what the cards do, and follow edits", async (t) => {
  const file = (id, name, x, more) => ({ id, type: "file", file: name, x, y: 100, width: 300, height: 200, ...more });
  const nodes = [card("a", 0, 0, { text: "# Title" }), file("n", "Plan.md", 0), file("s", "Plan.md", 400, { subpath: "#Dates" }), file("p", "wide.svg", 800), file("x", "Gone.md", 1200)];
  const vault = makeVault(t, { ...FILES, "B.canvas": printed(nodes, []), "Home.md": "Text\n" });
  const session = await connect(vault);
  const { path: picture } = await session.call("export_drawing", { path: "B.canvas", format: "svg" });
  const words = () => [...new Set([...vault.read(picture).matchAll(/<text[^>]*>([^<]*)</g)].map((match) => match[1].trim()))];
  assert.deepEqual(words(), ["Title", "Plan", "Opening words", "Dates", "In", "May", "Plan#Dates", "Gone", "File not found."]);
  assert.match(vault.read(picture), /<image/);
  await session.call("update_drawing", { path: "B.canvas", nodes: [{ id: "a", label: "Renamed" }] });
  assert.equal(words()[0], "Renamed");
  const { content } = await session.result("preview_drawing", { path: "B.canvas", ids: ["a"] });
  assert.match(content.find((part) => part.type === "text").text, /5 nodes, 0 edges, 0 frames. 270×80 px/);
  await session.call("embed_drawing", { path: "B.canvas", target: "Home.md" });
  assert.equal(vault.read("Home.md"), "Text\n\n![[B.canvas]]\n");
});

test("a drawing and a canvas convert into each other", async (t) => {
  const vault = makeVault(t, FILES);
  const session = await connect(vault);
  const request = {
    nodes: [{ id: "a", label: "Start", color: "green", frame: "f" }, { id: "b", label: "End", frame: "f" }, { id: "p", file: "wide.svg" }],
    edges: [{ from: "a", to: "b", label: "go" }, { from: "b", to: "p" }],
    frames: [{ id: "f", label: "Phase" }],
  };
  await session.call("create_drawing", { path: "Flow", ...request });
  assert.equal((await session.call("export_drawing", { path: "Flow", format: "canvas" })).path, "Flow.canvas");
  await session.call("export_drawing", { path: "Flow.canvas", destination: "Back.excalidraw.md" });
  const facts = async (name) => {
    const { nodes, edges, frames } = await readGraph(session, name);
    return [
      nodes.map((node) => [node.id, node.file ?? node.label, node.color, node.frame, Math.round(node.x), Math.round(node.y)]),
      edges.map((edge) => [edge.id, edge.from, edge.to, edge.label]),
      frames.map((frame) => [frame.id, frame.label]),
    ];
  };
  assert.deepEqual(await facts("Flow.canvas"), await facts("Flow"));
  assert.deepEqual(await facts("Back"), await facts("Flow"));
  assertFaultless(judge([vault.file("Back.excalidraw.md")], ["--strict"]));
});

test("a conversion keeps words as text, rows whole, and what a head meant", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const nodes = [{ id: "a", label: "read <stdin>", shape: "cylinder" }, { id: "b", label: "Loan", rows: [["id", "due_on", "*fee*"]] }];
  await session.call("create_drawing", { path: "A", nodes, edges: [{ from: "a", to: "b", label: "has", startHead: "crowfoot_one", endHead: "crowfoot_many" }] });
  await session.call("export_drawing", { path: "A", format: "canvas" });
  const items = itemsOf(vault, "A.canvas");
  assert.deepEqual([items.a.text, items.b.text], ["read \\<stdin>", "**Loan**\n***\nid\ndue\\_on\n\\*fee\\*"]);
  assert.deepEqual(items["a->b"], { ...link("a", "b"), label: "1 · has · *" });
  assert.ok(items.b.height >= 4 * 24 + 30);
  assertNoCardsOverlap(items);
});

test("a chart becomes cards, whether it is created, converted or drawn from a note", async (t) => {
  const sequence = "sequenceDiagram\nA->>B: ask\nloop daily\nB-->>A: answer\nend\nNote over A: done";
  const note = (mermaid) => `\`\`\`mermaid\n${mermaid}\n\`\`\`\n`;
  const vault = makeVault(t);
  const session = await connect(vault);
  const words = (name) => JSON.parse(vault.read(name)).nodes.toSorted((a, b) => a.y - b.y || a.x - b.x).map((node) => node.text ?? node.label);
  for (const [name, mermaid, expected] of [
    ["Gantt", "gantt\nsection Build\nPlan : 2025-01-06, 2d\nWrite : 3d", ["Build", "Plan\n2025-01-06 – 2025-01-08", "Write\n2025-01-08 – 2025-01-11"]],
    ["Timeline", "timeline\nMarch : Sow : Dig\nApril", ["**March**\n***\nSow\nDig", "April"]],
    ["Sequence", sequence, ["A", "B", "**A → B**\nask", "loop daily", "**A ← B**\nanswer", "done"]],
  ]) {
    vault.write("Note.md", note(mermaid));
    await session.call("create_drawing", { path: name, mermaid });
    for (const [tool, args] of [
      ["export_drawing", { path: name, format: "canvas" }],
      ["create_drawing", { path: `${name} made.canvas`, mermaid }],
      ["draw_notes", { path: "Noted.canvas", kind: "mermaid", source: "Note.md" }],
    ]) {
      const { path: made, warnings } = await session.call(tool, args);
      assert.deepEqual([words(made), warnings.length], [expected, 1], `${made}: ${warnings}`);
      assertNoCardsOverlap(itemsOf(vault, made));
    }
  }
  vault.write("Note.md", note(sequence.replace("loop", "B->>B: think\nloop")));
  assert.deepEqual((await session.call("draw_notes", { path: "Noted.canvas" })).added, ["B->B"]);
  assert.deepEqual(words("Noted.canvas").slice(2, 6), ["**A → B**\nask", "**B → B**\nthink", "loop daily", "**A ← B**\nanswer"]);
  assert.equal((await session.call("draw_notes", { path: "Noted.canvas" })).changeId, undefined);
  assert.equal((await session.refusal("layout_drawing", { path: "Noted.canvas", layout: { type: "sequence" } })).reason, "invalid_arguments");
});

test("odd items are kept, reported and repaired", async (t) => {
  const odd = [card("a", 0, 0), card("a", 400.4, 0), { id: "u", type: "clock", x: 0, y: 300, width: 50, height: 50 }];
  const vault = makeVault(t, { "Odd.canvas": printed(odd, [link("a", "gone")]), "Torn.canvas": '{"nodes":[', "Zero.canvas": "" });
  const session = await connect(vault);
  const read = await readGraph(session, "Odd.canvas");
  assert.deepEqual([read.nodes, read.others].map((list) => list.map((item) => item.id)), [["a", "a#2", "u"], ["a->gone"]]);
  await session.call("update_drawing", { path: "Odd.canvas", nodes: [{ id: "a#2", color: "red" }] });
  odd[1].color = "1";
  assert.equal(vault.read("Odd.canvas"), printed(odd, [link("a", "gone")]));
  const { problems } = await session.call("validate_drawing", { path: "Odd.canvas", repair: true });
  assert.deepEqual(problems.map(({ kind, id, repaired }) => [kind, id, repaired]), [
    ["bad-field", "u", undefined], ["bad-id", "a#2", true], ["bad-field", "a#2", true], ["dangling", "a->gone", true],
  ]);
  Object.assign(odd[1], { id: "a#2", x: 400 });
  assert.equal(vault.read("Odd.canvas"), printed(odd, []));

  assert.equal((await session.call("validate_drawing", { path: "Torn.canvas" })).problems[0].kind, "unreadable");
  assert.equal((await session.result("add_to_drawing", { path: "Torn.canvas", nodes: [{ id: "a" }] })).isError, true);
  await session.call("add_to_drawing", { path: "Zero.canvas", nodes: [{ id: "a", x: 0, y: 0 }] });
  assert.equal(vault.read("Zero.canvas"), printed([card("a", 0, 0)], []));
});

const samples = sample("canvases");

test("real canvases are read, previewed and edited with no other byte changed", { skip: !samples && "no samples" }, async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  for (const name of fs.readdirSync(samples).filter((each) => each.endsWith(".canvas"))) {
    const saved = fs.readFileSync(path.join(samples, name), "utf8");
    vault.write(name, saved);
    const items = itemsOf(vault, name);
    const { nodes, edges, frames } = await readGraph(session, name);
    assert.deepEqual([...nodes, ...edges, ...frames].map((item) => item.id).sort(), Object.keys(items).sort(), name);
    assert.equal((await session.result("preview_drawing", { path: name, maxSize: 400 })).content[0].type, "image", name);
    assert.equal((await session.call("update_drawing", { path: name, nodes, edges, frames, title: "" })).changeId, undefined, name);

    const tie = nodes.slice(0, 1).map(({ id }) => ({ id: "tie", from: id, to: "new" }));
    await session.call("add_to_drawing", { path: name, nodes: [{ id: "new" }], edges: tie });
    const { new: added, tie: tied, ...rest } = itemsOf(vault, name);
    assert.deepEqual([rest, tied?.fromNode], [items, nodes[0]?.id], name);
    assert.ok(!nodes.some((node) => overlap(node, added)), name);
    if (nodes.length === 0) continue;
    await session.call("delete_from_drawing", { path: name, ids: ["new"] });
    assert.equal(vault.read(name), saved, name);

    const plain = Object.values(items).find((item) => item.type && item.type !== "group" && !item.color) ?? items[nodes[0].id];
    const worded = Object.values(items).find((item) => item.text && saved.split(JSON.stringify(item.text)).length === 2);
    for (const original of [saved, `\uFEFF${saved.replaceAll("\n", "\r\n")}`]) {
      vault.write(name, original);
      const changes = [{ id: plain.id, color: "#010203" }, ...(worded ? [{ id: worded.id, label: "x" }] : [])];
      await session.call("update_drawing", { path: name, nodes: changes });
      const [colour] = vault.read(name).match(plain.color ? /"#010203"/ : /,\s*"color": ?"#010203"/);
      const uncoloured = vault.read(name).replace(colour, JSON.stringify(plain.color) ?? "");
      assert.equal(uncoloured, worded ? original.replace(JSON.stringify(worded.text), '"x"') : original, name);
    }
  }
});
