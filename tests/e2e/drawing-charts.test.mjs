// Sequence diagrams, Gantt charts and timelines: drawn, read back, edited and refreshed.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, byId, elementsOf, named, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const SEQUENCE = `sequenceDiagram
  title Checkout
  actor U as Buyer
  box rgb(165, 216, 255) Shop
    participant W as Web app
    participant D@{ "type": "database" } as Orders
  end
  autonumber
  U->>+W: Place the order, with a label so long that it has to be wrapped into several lines
  loop each item
    W->>+D: Reserve
    alt in stock
      D-->>W: Reserved
    else sold out
      D-xD: Back-order
    end
    deactivate D
  end
  create participant M as Mailer
  W-)M: Confirm
  rect rgb(255, 236, 153)
    Note over U,W: Within a minute
    destroy M
    M->>U: Receipt
  end
  W-->>-U: Done
`;
const GANTT = `gantt
  title Launch
  excludes weekends
  section Build
  Design : done, a, 2025-01-06, 5d
  Write : crit, active, b, after a, 2w
  section Ship
  Release : milestone, c, after b, 0d
  Freeze : vert, 2025-01-20, 0d
`;
const TIMELINE = "timeline\n  title Garden\n  section Spring\n  March : Sow : Dig\n  April\n  section Summer\n  June : Pick\n";

const path = "Chart.excalidraw";
const live = (vault, name = path) => elementsOf(vault, name).filter((element) => !element.isDeleted);
const shown = (vault, name) => live(vault, name).filter((element) => element.type === "text").map((text) => text.originalText);
const mermaidOf = async (session, name = path) => (await session.call("read_drawing", { path: name, format: "mermaid" })).mermaid;
const messagesOf = async (session) => (await readGraph(session, path)).edges.map(({ from, to, label }) => `${from}>${to} ${label ?? ""}`.trim());

function byHand(vault, change) {
  const scene = JSON.parse(vault.read(path));
  change(scene.elements);
  vault.write(path, JSON.stringify(scene, null, "\t"));
}

function sticky(elements) {
  const model = elements.find((element) => element.type === "rectangle");
  const fields = { id: "personal", x: -600, y: 40, width: 80, height: 40, index: "b0z", groupIds: [], boundElements: [], customData: { mine: 1 } };
  elements.push({ ...model, ...fields });
}

test("each kind is drawn cleanly, the same each time, and reads back as its own Mermaid", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const files = [];
  for (const [name, mermaid, labels] of [
    ["Sequence", SEQUENCE, ["Checkout", "Shop", "loop", "[sold out]", "Within a minute", "7"]],
    ["Gantt", GANTT, ["Launch", "Ship", "Freeze", "2025-01-07"]],
    ["Timeline", TIMELINE, ["Garden", "Summer", "April", "Dig"]],
    ["Column", TIMELINE.replace("timeline", "timeline TD"), ["Garden", "Summer", "April", "Dig"]],
  ]) {
    const [first, second] = [`${name}.excalidraw.md`, `${name} again.excalidraw.md`];
    for (const each of [first, second]) assert.deepEqual((await session.call("create_drawing", { path: each, mermaid })).warnings, []);
    assert.equal(vault.read(second), vault.read(first));
    assert.equal(await mermaidOf(session, first), mermaid);
    assert.deepEqual(labels.filter((label) => !shown(vault, first).includes(label)), []);
    assert.deepEqual((await session.call("validate_drawing", { path: first })).problems, []);
    await session.call("create_drawing", { path: second, mermaid: name === "Sequence" ? GANTT : SEQUENCE, overwrite: true, style: "clean" });
    files.push(vault.file(first), vault.file(second));
  }

  await session.call("create_drawing", { path, mermaid: SEQUENCE });
  await session.call("add_to_drawing", { path, nodes: [{ id: "P", shape: "pill", place: { leftOf: "U" } }], edges: [{ from: "P", to: "D", label: "Audit", after: "W->D" }] });
  await session.call("update_drawing", { path, nodes: [{ id: "U", label: "A buyer with a much longer name", shape: "hexagon" }] });
  await session.call("delete_from_drawing", { path, ids: ["alt", "W->M"] });
  assertFaultless(judge([...files, vault.file(path)], ["--strict", "--layout"]));
});

test("nodes are the participants and edges the messages, in order, through every edit", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const edges = [{ from: "a", to: "b", label: "ask" }, { from: "b", to: "b", label: "think" }, { from: "b", to: "a", label: "answer", line: "dashed" }];
  const made = await session.call("create_drawing", { path, nodes: [{ id: "a", label: "Ann" }, { id: "b" }], edges, layout: { type: "sequence" } });
  assert.deepEqual(made.counts, { nodes: 2, edges: 3, frames: 0 });
  assert.equal(await mermaidOf(session), "sequenceDiagram\n  participant a as Ann\n  participant b\n  a->>b: ask\n  b->>b: think\n  b-->>a: answer\n");
  const { nodes, edges: read } = await readGraph(session, path);
  assert.equal((await session.call("update_drawing", { path, nodes, edges: read })).changeId, undefined);
  assert.equal((await session.call("layout_drawing", { path })).changeId, undefined);

  byHand(vault, (elements) => {
    sticky(elements);
    Object.assign(elements.find((element) => element.text === "ask"), { text: "beg", originalText: "beg", strokeColor: "#ff0000" });
  });
  const personal = byId(live(vault)).personal;
  const added = await session.call("add_to_drawing", {
    path,
    nodes: [{ id: "c", frame: "f" }, { id: "n", shape: "note", label: "Slow", place: { below: "a->b" } }],
    edges: [{ from: "b", to: "c", label: "log" }, { from: "a", to: "b", label: "hello", before: "a->b" }],
    frames: [{ id: "f", label: "Back" }],
  });
  assert.deepEqual(added.added, ["c", "n", "b->c", "a->b#2", "f"]);
  assert.deepEqual(await messagesOf(session), ["a>b hello", "a>b beg", "b>b think", "b>a answer", "b>c log"]);
  assert.equal(named(live(vault), "b").x, byId(nodes).b.x);

  await session.call("update_drawing", { path, nodes: [{ id: "c", place: { leftOf: "a" } }, { id: "n", label: "Fast" }], edges: [{ id: "b->b", to: "c", label: "", after: "b->a" }] });
  assert.equal(await mermaidOf(session), `sequenceDiagram
  box transparent Back
    participant c
  end
  participant a as Ann
  participant b
  a->>b: hello
  a->>b: beg
  Note over a,b: Fast
  b-->>a: answer
  b->>c:
  b->>c: log
`);
  assert.deepEqual((await session.call("delete_from_drawing", { path, ids: ["c", "f", "n"] })).deleted.sort(), ["b->b", "b->c", "c", "f", "n"]);
  assert.deepEqual(shown(vault).sort(), ["Ann", "answer", "b", "beg", "hello"]);
  assert.deepEqual(byId(live(vault)).personal, personal);
  assert.equal(live(vault).find((element) => element.text === "beg").strokeColor, "#ff0000");

  const before = vault.snapshot();
  for (const [args, reason] of [
    [{ edges: [{ from: "a", to: "nobody" }] }, "element_missing"],
    [{ edges: [{ from: "a", to: "b", after: "a" }] }, "invalid_arguments"],
    [{ nodes: [{ id: "a->b" }] }, "duplicate_id"],
    [{ nodes: [{ id: "z", place: { below: "a" } }] }, "invalid_arguments"],
  ]) assert.equal((await session.refusal("add_to_drawing", { path, ...args })).reason, reason);
  assert.deepEqual(vault.snapshot(), before);

  await session.call("layout_drawing", { path, layout: { type: "layered" } });
  assert.match(await mermaidOf(session), /^flowchart/);
  assert.equal((await session.refusal("add_to_drawing", { path, edges: [{ from: "a", to: "b", after: "a->b" }] })).reason, "invalid_arguments");
  await session.call("layout_drawing", { path, layout: { type: "sequence" } });
  assert.deepEqual(await messagesOf(session), ["a>b hello", "a>b beg", "b>a answer"]);
  assert.deepEqual((await session.call("validate_drawing", { path })).problems, []);
});

test("a refresh follows the note, and keeps what was added, changed and deleted", async (t) => {
  const note = (body) => `\`\`\`mermaid\n${body}\n\`\`\`\n`;
  const vault = makeVault(t, { "Note.md": note("sequenceDiagram\nA->>B: one\nB->>A: two\nA->>C: three") });
  const session = await connect(vault);
  const refresh = () => session.call("draw_notes", { path, source: "Note.md", kind: "mermaid" });
  await refresh();
  assert.equal((await refresh()).changeId, undefined);
  await session.call("add_to_drawing", { path, edges: [{ from: "B", to: "C", label: "mine", after: "A->B" }] });
  await session.call("update_drawing", { path, nodes: [{ id: "A", label: "Ann" }] });
  await session.call("delete_from_drawing", { path, ids: ["B->A"] });
  byHand(vault, sticky);
  vault.write("Note.md", note("sequenceDiagram\nA->>B: first\nB->>A: two\nA->>C: three\nC->>D: four"));
  assert.match((await refresh()).warnings[0], /stay out: 1/);
  assert.deepEqual(await messagesOf(session), ["A>B first", "B>C mine", "A>C three", "C>D four"]);
  assert.equal(byId((await readGraph(session, path)).nodes).A.label, "Ann");
  assert.equal((await refresh()).changeId, undefined);

  for (const [body, label] of [[GANTT, "Design"], [GANTT.replace("Design", "Sketch"), "Sketch"], [TIMELINE, "Pick"], ["flowchart\nx-->y", "x"]]) {
    vault.write("Note.md", note(body));
    await refresh();
    assert.deepEqual(["Ann", "Design", "Sketch", "Pick", "x"].filter((text) => shown(vault).includes(text)), [label]);
    assert.ok(byId(live(vault)).personal);
    assert.equal((await session.call("draw_notes", { path })).changeId, undefined);
  }
});

test("a Gantt chart refuses edits but to what a person drew, and names the remedy", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  await session.call("create_drawing", { path, mermaid: GANTT });
  assert.deepEqual((await readGraph(session, path)).nodes.map(({ label }) => label), ["Design", "Write", "Release"]);
  for (const [tool, args] of [
    ["add_to_drawing", { nodes: [{ id: "x" }] }],
    ["update_drawing", { nodes: [{ id: "a", label: "x" }] }],
    ["delete_from_drawing", { ids: ["a"] }],
    ["layout_drawing", {}],
  ]) assert.match((await session.refusal(tool, { path, ...args })).hint, /overwrite/);
  byHand(vault, sticky);
  assert.deepEqual((await session.call("delete_from_drawing", { path, ids: ["personal"] })).deleted, ["personal"]);
});
