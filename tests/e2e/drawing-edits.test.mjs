// Creating, reading and changing drawings through the tools.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, assertHolds, byId, editByHand, elementsOf, markdownDrawing, named, parse, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const path = "Flow.excalidraw.md";
const FLOW = {
  nodes: [{ id: "a", label: "Ask", frame: "f" }, { id: "b", label: "Build", frame: "f" }, { id: "c", label: "Check", shape: "diamond" }, { id: "d" }],
  edges: [{ from: "a", to: "b", label: "then" }, { from: "b", to: "c" }, { from: "c", to: "d" }],
  frames: [{ id: "f", label: "First" }],
};
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40" fill="red"/></svg>';

async function drawnFlow(t, files = {}) {
  const vault = makeVault(t, files);
  const session = await connect(vault);
  await session.call("create_drawing", { path, ...FLOW });
  return { vault, session };
}

// The caller's ids of the elements that differ; a label counts as "<id> label", and a part likewise.
function changedBetween(before, after) {
  const [old, now] = [byId(before), byId(after)];
  const name = ({ containerId, customData }) => {
    const { id, of, part } = customData?.vaultcarver ?? {};
    return containerId || of ? `${name(now[containerId ?? of])} ${part ?? "label"}` : id;
  };
  const changed = after.filter((element) => JSON.stringify(element) !== JSON.stringify(old[element.id]));
  for (const element of changed) assert.equal(element.version, (old[element.id]?.version ?? 0) + 1);
  return changed.map(name).sort();
}

test("every field reads back as given, in each form of file", async (t) => {
  const vault = makeVault(t, { "pics/red.svg": SVG, "Plan.md": "# Goals\n" });
  const session = await connect(vault);
  const nodes = [
    { id: "a", label: "Tab\tand\nlines", shape: "ellipse", color: "teal", link: "[[Plan#Goals]]", frame: "f", group: "g" },
    { id: "b", label: "See [[Plan|the plan]] and a[i](x)", shape: "rectangle", color: "#102030", link: "https://example.org/a?b=c", group: "g" },
    { id: "c", label: "---\n# Excalidraw Data\n```compressed-json\n&#91; <!-- $$\n^12345678", shape: "text", color: "#ffff00" },
    { id: "d", label: "", shape: "image", file: "pics/red.svg", width: 160, height: 80 },
    { id: "e", label: "Pinned", shape: "diamond", x: -900, y: 40.5, width: 300, height: 200 },
  ];
  const edges = [
    { id: "a->b", from: "a", to: "b", label: "%% one", line: "dotted", arrow: "both", color: "red" },
    { id: "a->b#2", from: "a", to: "b", line: "dashed", arrow: "none" },
    { id: "own", from: "c", to: "d", line: "solid", arrow: "start", color: "#00ff00" },
  ];
  const request = { nodes, frames: [{ id: "f", label: "%% Frame" }], edges: edges.map((edge) => ({ ...edge, id: edge.id === "own" ? "own" : undefined })) };
  const files = [];
  for (const [name, format] of [["A.excalidraw", "excalidraw"], ["B.excalidraw.md", "json"], ["C.excalidraw.md", "compressed-json"]]) {
    if (format === "compressed-json") vault.write(".obsidian/plugins/obsidian-excalidraw-plugin/data.json", '{"compress":true}');
    await session.call("create_drawing", { path: name, ...request });
    await session.call("update_drawing", { path: name, frames: [{ id: "f", label: "Renamed" }] });
    const read = await readGraph(session, name);
    nodes.forEach((node, i) => assert.deepEqual({ ...read.nodes[i], ...node }, read.nodes[i], name));
    assert.deepEqual(read.edges, edges);
    assert.equal(read.frames[0].label, "Renamed");
    assert.equal(parse(vault, name).format, format);
    assert.deepEqual((await session.call("validate_drawing", { path: name })).problems, []);
    files.push(vault.file(name));
  }
  assertFaultless(judge(files, ["--strict", "--layout", "--max-crossings", "9"]));
});

test("an edit changes what it names, what hangs on that, and nothing else", async (t) => {
  const { vault, session } = await drawnFlow(t);
  vault.write(path, vault.read(path).replace("---\n\n", "aliases: ['x']  # mine\n---\nMy notes.\r\n\n"));
  editByHand(vault, path, (elements) => elements.forEach((element) => (element.future = { field: [0.1, null, "\ud83d"] })));
  const original = vault.read(path);
  const rows = [
    ["update_drawing", { nodes: [{ id: "d", color: "red" }] }, ["d"]],
    ["update_drawing", { nodes: [{ id: "d", x: 900, y: 900 }] }, ["c->d", "d", "d label"]],
    ["update_drawing", { edges: [{ id: "a->b", line: "dashed" }], frames: [{ id: "f", label: "New" }] }, ["a->b", "f", "f heading"]],
    ["update_drawing", { nodes: [{ id: "d", label: "d", color: "" }] }, []],
    ["add_to_drawing", { nodes: [{ id: "e" }], edges: [{ from: "d", to: "e" }] }, ["d", "d->e", "e", "e label"]],
    ["delete_from_drawing", { ids: ["d"] }, ["c", "c->d", "d", "d label"]],
    ["delete_from_drawing", { ids: ["f"] }, ["a", "a label", "a->b", "a->b label", "b", "b label", "f", "f backdrop", "f heading"]],
  ];
  for (const [tool, args, expected] of rows) {
    vault.write(path, original);
    const before = elementsOf(vault, path);
    const rehearsed = await session.call(tool, { path, ...args, dryRun: true });
    assert.equal((await session.call(tool, { path, ...args })).hash, rehearsed.hash);
    const after = elementsOf(vault, path);
    assert.deepEqual(changedBetween(before, after), expected, JSON.stringify(args));
    for (const { id, future } of before) assert.deepEqual(byId(after)[id].future, future);
    assert.ok(vault.read(path).startsWith(original.slice(0, original.indexOf("## Text Elements"))));
  }
});

test("deleting and overwriting leave tombstones, which adding revives", async (t) => {
  const { vault, session } = await drawnFlow(t);
  const first = named(elementsOf(vault, path), "d");
  assert.deepEqual((await session.call("delete_from_drawing", { path, ids: ["d"] })).deleted, ["d", "c->d"]);
  assert.equal(named(elementsOf(vault, path), "d").isDeleted, true);
  await session.call("add_to_drawing", { path, nodes: [{ id: "d", shape: "ellipse" }] });
  const { id, version, isDeleted, type } = named(elementsOf(vault, path), "d");
  assert.deepEqual({ id, version, isDeleted, type }, { id: first.id, version: 3, isDeleted: false, type: "ellipse" });

  const before = elementsOf(vault, path);
  const smaller = { nodes: [{ id: "a", label: "Again" }, { id: "z" }], edges: [{ from: "a", to: "z" }] };
  await session.call("create_drawing", { path, ...smaller, overwrite: true });
  await assertHolds(session, path, smaller);
  const after = byId(elementsOf(vault, path));
  for (const old of before.filter((element) => !element.isDeleted)) assert.equal(after[old.id].version, old.version + 1);
  assert.equal((await session.call("create_drawing", { path, ...smaller, overwrite: true })).changeId, undefined);
});

test("the Markdown half wins after a move, and the next edit copies it", async (t) => {
  const { vault, session } = await drawnFlow(t, { "Plan.md": "" });
  await session.call("update_drawing", { path, nodes: [{ id: "a", link: "Plan.md" }, { id: "d", label: "See [[Plan]]" }] });
  await session.call("move_path", { source: "Plan.md", destination: "A much longer name for the plan.md" });
  const { a, d } = byId((await readGraph(session, path)).nodes);
  assert.deepEqual([a.link, d.label], ["[[A much longer name for the plan]]", "See [[A much longer name for the plan]]"]);
  const { valid, problems } = await session.call("validate_drawing", { path });
  assert.deepEqual([valid, problems.map(({ kind }) => kind)], [true, ["stale", "stale"]]);
  await session.call("update_drawing", { path, nodes: [{ id: "c", color: "blue" }] });
  assert.deepEqual(parse(vault, path).findings, []);
  assert.equal(named(elementsOf(vault, path), "a").link, a.link);
});

test("a person's copy of a node is addressed by its own id", async (t) => {
  const { vault, session } = await drawnFlow(t);
  editByHand(vault, path, (elements) => elements.unshift({ ...named(elements, "d"), id: "copy", x: 700, boundElements: [], index: "Zz" }));
  await session.call("delete_from_drawing", { path, ids: ["copy"] });
  await assertHolds(session, path, FLOW);
});

test("layout moves only what it is told to, and only once", async (t) => {
  const { session } = await drawnFlow(t);
  await session.call("update_drawing", { path, nodes: [{ id: "d", x: 2000, y: 2000 }, { id: "c", x: 600, y: 300 }] });
  assert.deepEqual((await session.call("layout_drawing", { path, ids: ["d"] })).moved, ["d"]);
  assert.equal((await session.call("layout_drawing", { path, ids: ["d"] })).changeId, undefined);
  const { quality, bounds } = await session.call("layout_drawing", { path, layout: { direction: "LR" } });
  assert.deepEqual(quality, { crossings: 0, overlaps: 0 });
  assert.ok(bounds.width > 2 * bounds.height);
  assert.equal((await session.call("layout_drawing", { path })).changeId, undefined);
});

test("a drawing reads as Mermaid, as raw elements, in part and in pages", async (t) => {
  const { session } = await drawnFlow(t);
  const { mermaid } = await session.call("read_drawing", { path: "Flow", format: "mermaid" });
  await session.call("create_drawing", { path: "Copy", mermaid });
  await assertHolds(session, "Copy", FLOW);
  const { elements } = await session.call("read_drawing", { path, format: "raw", ids: ["c"] });
  assert.deepEqual(elements.map(({ type }) => type), ["diamond", "text"]);
  assert.deepEqual((await session.call("read_drawing", { path, ids: ["f"] })).nodes.map(({ id }) => id), ["a", "b"]);

  const many = { nodes: Array.from({ length: 700 }, (_, i) => ({ id: `node ${i}` })), layout: { type: "grid" } };
  await session.call("create_drawing", { path: "Many", ...many });
  assert.ok((await session.call("read_drawing", { path: "Many" })).nextCursor);
  await assertHolds(session, "Many", many);
});

test("bad input gets an error that says where, and changes nothing", async (t) => {
  const scene = markdownDrawing([]);
  const { vault, session } = await drawnFlow(t, {
    "Note.md": "Text\n",
    "Cut.excalidraw.md": scene.replace('"files": {}', '"files": {'),
    "Packed.excalidraw.md": scene.replace(/```json[^]*```/, "```compressed-json\nN4Igh\n```"),
    "List.excalidraw": '{"type":"excalidraw","elements":[{},7]}',
  });
  const node = (fields) => ({ path: "New", nodes: [{ id: "a", ...fields }] });
  const before = vault.snapshot();
  const rows = [
    ["create_drawing", { path, ...FLOW }, "file_exists", /Flow/],
    ["create_drawing", { ...node(), edges: [{ from: "a", to: "aa" }] }, "element_missing", /"to" of edge "a->aa".*Did you mean: "a"/],
    ["create_drawing", { ...node(), frames: [{ id: "a" }] }, "duplicate_id", /"a"/],
    ["create_drawing", node({ frame: "nowhere" }), "element_missing", /frame of node "a"/],
    ["create_drawing", node({ color: "mauve" }), "invalid_arguments", /"mauve" of "a"/],
    ["create_drawing", node({ link: " JavaScript:alert(1)" }), "invalid_arguments", /scheme/],
    ["create_drawing", node({ link: "[[a]]\n## Drawing" }), "invalid_arguments", /line break/],
    ["create_drawing", node({ x: 1e9, y: 0 }), "invalid_arguments", /out of range/],
    ["create_drawing", node({ shape: "image" }), "invalid_arguments", /without a file/],
    ["create_drawing", node({ file: "Note.md" }), "invalid_arguments", /not an image/],
    ["create_drawing", node({ file: "../red.png" }), "path_traversal", /red/],
    ["create_drawing", { path: "New", nodes: Array.from({ length: 2001 }, (_, i) => ({ id: `${i}` })) }, "limit_exceeded", /2000/],
    ["create_drawing", { path: "New", mermaid: "flowchart TD\n  A --> B[oops" }, "mermaid_invalid", /line 2/i],
    ["create_drawing", { path: "New", mermaid: "pie\n" }, "mermaid_unsupported", /pie/],
    ["add_to_drawing", { path, nodes: [{ id: "x" }, { id: "b" }] }, "duplicate_id", /"b"/],
    ["add_to_drawing", { path: "Flw", nodes: [{ id: "x" }] }, "note_missing", /Did you mean: "Flow.excalidraw.md"/],
    ["add_to_drawing", { path: "Cut", nodes: [{ id: "x" }] }, "drawing_invalid", /line \d+/],
    ["add_to_drawing", { path: "Packed", nodes: [{ id: "x" }] }, "drawing_invalid", /character \d.* line 10/],
    ["add_to_drawing", { path, frames: [{ id: "box" }], nodes: [{ id: "in", frame: "box" }], edges: [{ from: "in", to: "box" }] }, "invalid_arguments", /frame that it lies in/],
    ["update_drawing", { path, nodes: [{ id: "a->b", label: "x" }] }, "element_missing", /is an edge, not a node/],
    ["update_drawing", { path, nodes: [{ id: "a", label: "x" }], expectedHash: "0".repeat(64) }, "hash_mismatch", /Flow/],
    ["delete_from_drawing", { path, ids: ["a", "gone"] }, "element_missing", /"gone"/],
    ["read_drawing", { path: "List.excalidraw" }, "drawing_invalid", /elements\[1\]/],
    ["read_drawing", { path: "Note.md" }, "drawing_invalid", /not a drawing/],
  ];
  for (const [tool, args, reason, message] of rows) {
    const refusal = await session.refusal(tool, args);
    assert.equal(refusal.reason, reason, refusal.message);
    assert.match(refusal.message, message);
  }
  assert.deepEqual(vault.snapshot(), before);
});

test("framing, relabelling and retitling leave the nodes where they are", async (t) => {
  const session = await connect(makeVault(t));
  const centres = ({ nodes }) => nodes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  const edited = async (path, mermaid, frames, patch) => {
    await session.call("create_drawing", { path, mermaid });
    const before = centres(await readGraph(session, path));
    if (frames) await session.call("add_to_drawing", { path, frames });
    await session.call("update_drawing", { path, ...patch });
    const graph = await readGraph(session, path);
    assert.deepEqual(centres(graph), before, path);
    return { ...byId(graph.nodes), ...byId(graph.frames) };
  };
  const { F, b, c } = await edited("Chain", "flowchart TB\na-->b-->c-->d", [{ id: "F" }], { nodes: [{ id: "b", frame: "F" }, { id: "c", frame: "F" }] });
  assert.ok(F.y < b.y && c.y + c.height < F.y + F.height && F.x < b.x && b.x + b.width < F.x + F.width);

  const tiers = "flowchart LR\nsubgraph A\nui\nend\nsubgraph B\napi\nend\nsubgraph C\ndb\nend\nui-->api-->db";
  const { A, B, C } = await edited("Tiers", tiers, null, {
    nodes: [{ id: "api", label: "Application programming interface server (Go)" }],
    frames: [{ id: "C", label: "Third-party providers and external services" }],
  });
  assert.ok(A.x + A.width < B.x && B.x + B.width < C.x);
  assert.ok(C.width > 260);
});

test("a tree's new child joins its siblings' row and trunk", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  await session.call("create_drawing", { path, mermaid: "flowchart TB\nroot-->a & b", layout: { type: "tree" } });
  await session.call("add_to_drawing", { path, nodes: [{ id: "c" }], edges: [{ from: "root", to: "c" }] });
  const [a, c, old, added] = ["a", "c", "root->a", "root->c"].map((id) => named(elementsOf(vault, path), id));
  assert.equal(c.y, a.y);
  assert.deepEqual([added.x, added.y, added.points[1]], [old.x, old.y, old.points[1]]);
  assertFaultless(judge([vault.file(path)], ["--strict", "--layout"]));
});

test("a text keeps its words, its link and its transclusion through a move and an edit", async (t) => {
  const text = (id, y, words, more) => ({ id, type: "text", x: 0, y, width: 200, height: 50, fontSize: 20, text: words, originalText: words, ...more });
  const elements = [
    text("AAAAAAAA", 0, "Old", { rawText: "[[Old]]", link: "[[Old]]" }),
    text("BBBBBBBB", 100, "Quoted words", { rawText: "![[Old#^x]]" }),
    text("CCCCCCCC", 200, "好的 ^^ 哈哈\n第二行"),
  ];
  const entries = elements.map((each) => `${each.rawText ?? each.text} ^${each.id}\n\n`).join("");
  const back = "## Embedded Files\nmy own list\n\n";
  const old = markdownDrawing(elements, { entries, back }).replace("# Excalidraw Data\n\n## Text", "# Text");
  const vault = makeVault(t, { "Old.md": "Quoted words ^x", "D.excalidraw.md": old });
  const session = await connect(vault);
  await session.call("move_path", { source: "Old.md", destination: "New.md" });
  await session.call("add_to_drawing", { path: "D", nodes: [{ id: "n" }] });
  const { AAAAAAAA: linked, BBBBBBBB: quoted, CCCCCCCC: plain } = byId(elementsOf(vault, "D.excalidraw.md"));
  assert.deepEqual([linked.link, quoted.rawText, quoted.text, plain.text], ["[[New]]", "![[New#^x]]", "Quoted words", elements[2].text]);
  assert.ok(vault.read("D.excalidraw.md").includes(back));
  assert.doesNotMatch(vault.read("D.excalidraw.md"), /Old/);
});

test("a new label keeps a curve, and a layout keeps a person's zone, group and locked frame", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const nodes = [{ id: "a" }, { id: "b" }, { id: "c" }, { id: "d", frame: "f" }];
  const edges = [{ from: "a", to: "b", label: "yes" }, { from: "b", to: "c" }, { from: "c", to: "d" }];
  await session.call("create_drawing", { path, nodes, edges, frames: [{ id: "f" }] });
  const own = (id, { x, y }, more) => ({ id, type: "rectangle", x, y, width: 20, height: 20, ...more });
  editByHand(vault, path, (elements) => {
    const [arrow, b, c] = ["a->b", "b", "c"].map((id) => named(elements, id));
    const end = arrow.points.at(-1);
    Object.assign(arrow, { elbowed: false, roundness: { type: 2 }, points: [[0, 0], [150, end[1] / 2], end] });
    named(elements, "f").locked = true;
    b.groupIds = ["theirs"];
    elements.push(own("badge", { x: b.x - 30, y: b.y }, { groupIds: ["theirs"] }));
    elements.push(own("zone", { x: c.x - 10, y: c.y - 10 }, { width: c.width + 20, height: c.height + 20 }));
  });
  const curve = named(elementsOf(vault, path), "a->b").points;
  await session.call("update_drawing", { path, edges: [{ id: "a->b", label: "no" }] });
  assert.deepEqual(named(elementsOf(vault, path), "a->b").points, curve);

  const before = byId((await readGraph(session, path)).nodes);
  const { moved } = await session.call("layout_drawing", { path, layout: { direction: "LR" } });
  const after = byId((await readGraph(session, path)).nodes);
  const shift = (id) => [after[id].x - before[id].x, after[id].y - before[id].y];
  assert.ok(moved.includes("b") && moved.includes("c"));
  assert.deepEqual([shift("badge"), shift("zone"), shift("d")], [shift("b"), shift("c"), [0, 0]]);
  assert.equal((await session.call("layout_drawing", { path, ids: ["f"] })).changeId, undefined);
});

test("a mind map's branches stay curves, and what follows a tall frame lies below it", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  await session.call("create_drawing", { path, mermaid: "mindmap\n r((Root))\n  a\n  b\n  c\n  d" });
  await session.call("update_drawing", { path, nodes: [{ id: "r", label: "The new root" }] });
  assert.deepEqual(named(elementsOf(vault, path), "r->a").points.length, 4);

  await session.call("create_drawing", { path: "Tiers", mermaid: "flowchart TB\nsubgraph S\na;b;c;d;e;f;g\nend\nS --> x" });
  const { nodes } = await readGraph(session, "Tiers");
  assert.ok(nodes.every((node) => node.id === "x" || node.y + node.height < byId(nodes).x.y));
  const inside = await session.refusal("update_drawing", { path: "Tiers", nodes: [{ id: "x", frame: "S" }] });
  assert.match(inside.message, /frame that it lies in/);
});
