// Diagrams made from notes, and their refresh.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, byId, editByHand, named, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const NOTES = {
  "Garden.md": "# The garden\n## Soil\n- **Compost** from [[Kitchen|scraps]]\n  - too deep\n## Crops\n### Notes\n## Tools\n### Notes\n",
  "Kitchen.md": "[[Pantry]] [[Garden]]\n# Steps\n> [!note]\n> ```mermaid\n> flowchart LR\n>   Wash --> Cut\n> ```\n",
  "House/Pantry.md": "[[Jar]]\n",
  "House/Cellar/Jar.md": "",
  "Secret/Diary.md": "[[Garden]]\n",
};
const links = (graph) => Object.fromEntries(graph.nodes.map((node) => [node.id, node.link]));
const ends = (graph) => graph.edges.map((edge) => `${edge.from} ${edge.arrow} ${edge.to}`);

test("each kind draws its source, within the read scope, and again changes nothing", async (t) => {
  const session = await connect(makeVault(t, NOTES), { env: { OBSIDIAN_DENY_PATHS: "Secret" } });
  const draw = async (path, args) => {
    const { omitted } = await session.call("draw_notes", { path, ...args });
    assert.equal((await session.call("draw_notes", { path, ...args })).changeId, undefined, path);
    assert.equal((await session.call("validate_drawing", { path })).valid, true, path);
    return { omitted, ...(await readGraph(session, path)) };
  };
  assert.deepEqual(links(await draw("Outline", { kind: "outline", source: "Garden.md" })), {
    "The garden": "[[Garden]]",
    Soil: "[[Garden#Soil]]",
    "Soil::Compost from scraps": "[[Garden#Soil]]",
    Crops: "[[Garden#Crops]]",
    "Crops::Notes": "[[Garden#Notes]]",
    Tools: "[[Garden#Tools]]",
    "Tools::Notes": "[[Garden#Tools#Notes]]",
  });
  const cut = await draw("Cut", { kind: "outline", source: "Garden.md", maxNodes: 4 });
  assert.deepEqual([Object.keys(links(cut)), cut.omitted], [["The garden", "Soil", "Crops", "Tools"], 3]);
  const part = await draw("Part", { kind: "outline", source: "Garden", section: "Soil" });
  assert.deepEqual(part.nodes.map((node) => node.label), ["Soil", "Compost from scraps", "too deep"]);

  const around = await draw("Links", { kind: "links", source: "Garden.md" });
  assert.deepEqual([ends(around), around.omitted], [["Garden.md both Kitchen.md", "Kitchen.md end House/Pantry.md"], 0]);
  const folder = await draw("House/Map", { kind: "folder", source: "House" });
  assert.deepEqual([ends(folder), folder.frames.map((frame) => frame.label)], [["House/Pantry.md end House/Cellar/Jar.md"], ["Cellar"]]);
  const steps = await draw("Steps", { kind: "mermaid", source: "Kitchen.md" });
  assert.deepEqual([ends(steps), links(steps).Cut], [["Wash end Cut"], "[[Kitchen#Steps]]"]);

  for (const [args, reason] of [
    [{ kind: "mermaid", source: "Garden.md" }, "mermaid_invalid"],
    [{ kind: "outline", source: "Garden.md", section: "Weeds" }, "section_missing"],
    [{ kind: "folder", source: "Shed" }, "note_missing"],
    [{ kind: "links", source: "Secret/Diary.md" }, "path_forbidden"],
  ]) {
    assert.equal((await session.refusal("draw_notes", { path: "Bad", ...args })).reason, reason);
  }
});

test("a refresh follows the note and keeps what a person did", async (t) => {
  const vault = makeVault(t, { "Flow.md": "```mermaid\nflowchart TD\nA[One] --> B[Two] --> C[Three] --> D\n```\n" });
  const session = await connect(vault);
  const args = { path: "Flow.excalidraw.md", kind: "mermaid", source: "Flow.md" };
  const { path } = await session.call("draw_notes", args);
  await session.call("update_drawing", { path, nodes: [{ id: "A", x: -600, y: -50 }, { id: "C", label: "Mine" }] });
  await session.call("add_to_drawing", { path, nodes: [{ id: "own" }], edges: [{ from: "own", to: "D" }, { from: "own", to: "B" }] });
  editByHand(vault, path, (elements) => (named(elements, "B").backgroundColor = "#ffc9c9"));
  const before = byId((await readGraph(session, path)).nodes);

  vault.write("Flow.md", "```mermaid\nflowchart TD\nA[One] --> B[Second] --> C[Third] --> E\nstyle B fill:#00ff00\n```\n");
  await session.call("draw_notes", args);
  const graph = await readGraph(session, path);
  const { A, B, C, D, E, own } = byId(graph.nodes);
  assert.deepEqual([A, C, own, D], [before.A, before.C, before.own, undefined]);
  assert.deepEqual([B.label, B.color, E.label], ["Second", "red", "E"]);
  assert.deepEqual(graph.edges.map((edge) => edge.id).sort(), ["A->B", "B->C", "C->E", "own->B"]);
  assert.deepEqual(graph.others.map(({ id, type, from }) => [id, type, from]), [["own->D", "arrow", "own"]]);
  assert.equal((await session.call("draw_notes", args)).changeId, undefined);
});

test("a refresh keeps a person's changes to a note that moved and a heading that was renamed", async (t) => {
  const session = await connect(makeVault(t, NOTES));
  const place = ({ x, y, color }) => ({ x, y, color });
  const mine = { x: -900, y: -700, color: "red" };
  for (const [args, id, tool, change, label] of [
    [{ kind: "links", source: "Garden.md" }, "Kitchen.md", "move_path", { source: "Kitchen.md", destination: "Rooms/Galley.md" }, "Galley"],
    [{ kind: "outline", source: "Garden.md" }, "Soil", "rename", { kind: "heading", path: "Garden.md", from: "Soil", to: "Earth" }, "Earth"],
  ]) {
    const { path, counts } = await session.call("draw_notes", { path: args.kind, ...args });
    await session.call("update_drawing", { path, nodes: [{ id, ...mine }] });
    await session.call(tool, change);
    assert.deepEqual((await session.call("draw_notes", { path, ...args })).counts, counts);
    const { nodes } = await readGraph(session, path);
    assert.deepEqual(nodes.filter((node) => node.label === label).map(place), [mine]);
    assert.equal((await session.call("draw_notes", { path, ...args })).changeId, undefined);
  }
});

test("what a person deleted stays out of a refresh, until its source changes", async (t) => {
  const chart = (first, more = "") =>
    `\`\`\`mermaid\nflowchart TD\nA[${first}] --> B --> C --> D\nB --> D\nsubgraph F\nD\nend\n${more}\`\`\`\n`;
  const vault = makeVault(t, { "N.md": chart("One") });
  const session = await connect(vault);
  const args = { path: "D.excalidraw.md", kind: "mermaid", source: "N.md" };
  const { path } = await session.call("draw_notes", args);
  const refresh = async () => {
    const { warnings } = await session.call("draw_notes", args);
    assert.equal((await session.call("draw_notes", args)).changeId, undefined);
    const graph = await readGraph(session, path);
    const ids = [...graph.nodes, ...graph.edges, ...graph.frames].map((item) => item.id);
    return [ids.sort().join(" "), warnings];
  };
  const keptOut = (count) => [`Items deleted from this drawing stay out: ${count}. Draw to a new path to have them all.`];

  await session.call("delete_from_drawing", { path, ids: ["A", "B->D", "F"] });
  editByHand(vault, path, (elements) => elements.splice(0, Infinity, ...elements.filter((each) => !each.isDeleted)));
  assert.deepEqual(await refresh(), ["B B->C C C->D D", keptOut(4)]);
  vault.write("N.md", chart("One", "A --> E\nC --> E\n"));
  assert.deepEqual(await refresh(), ["B B->C C C->D C->E D E", keptOut(5)]);
  vault.write("N.md", chart("Another"));
  assert.deepEqual(await refresh(), ["A A->B B B->C C C->D D", keptOut(2)]);
  assert.deepEqual((await session.call("validate_drawing", { path })).problems, []);
});

test("a new heading is drawn although a person's node has its id", async (t) => {
  const vault = makeVault(t, { "Plan.md": "# Plan\n## Goals\n" });
  const session = await connect(vault);
  const args = { path: "Map", kind: "outline", source: "Plan.md" };
  const { path } = await session.call("draw_notes", args);
  await session.call("add_to_drawing", { path, nodes: [{ id: "Risks", label: "Mine" }] });
  vault.write("Plan.md", "# Plan\n## Goals\n## Risks\n");
  await session.call("draw_notes", args);
  const graph = await readGraph(session, path);
  assert.deepEqual(graph.nodes.map((node) => node.label).sort(), ["Goals", "Mine", "Plan", "Risks"]);
  assert.deepEqual(graph.edges.map((edge) => edge.to), ["Goals", "Risks#2"]);
  assert.equal((await session.call("draw_notes", args)).changeId, undefined);
});

const docs = sample("tasks-docs-vault");

test("all four kinds are faultless on a real vault", { skip: !docs && "no samples" }, async (t) => {
  const vault = makeVault(t, docs);
  const session = await connect(vault);
  const notes = Object.entries(vault.snapshot()).filter(([name]) => name.endsWith(".md"));
  const note = "Getting Started/Recurring Tasks.md";
  const [flowchart] = notes.find(([, bytes]) => /```mermaid\s+(flowchart|graph)/.test(bytes.toString()));
  const files = [];
  for (const [kind, source] of [["outline", note], ["links", note], ["folder", ""], ["mermaid", flowchart]]) {
    const { path, counts } = await session.call("draw_notes", { path: kind, kind, source });
    assert.ok(counts.nodes > 1 && counts.nodes <= 60 && counts.edges > 0, kind);
    assert.deepEqual((await session.call("validate_drawing", { path })).problems, [], kind);
    files.push(vault.file(path));
  }
  assertFaultless(judge(files, ["--strict", "--layout", "--max-crossings", "100000"]));
});

test("a refresh follows a renamed frame and a new direction, and keeps a person's link", async (t) => {
  const chart = (direction, frame, members) =>
    `\`\`\`mermaid\nflowchart ${direction}\nsubgraph ${frame}\na-->b\nend\nsubgraph Later\n${members}\nend\nb-->Later\n\`\`\`\n`;
  const vault = makeVault(t, { "N.md": chart("TD", "Old", "") });
  const session = await connect(vault);
  const draw = () => session.call("draw_notes", { path: "D", kind: "mermaid", source: "N.md" });
  await draw();
  await session.call("update_drawing", { path: "D", nodes: [{ id: "a", link: "https://example.com/1" }] });
  vault.write("N.md", chart("LR", "New", "c"));
  await draw();
  const graph = await readGraph(session, "D");
  const { a, b } = byId(graph.nodes);
  assert.deepEqual([a.frame, b.frame, a.link], ["New", "New", "https://example.com/1"]);
  assert.ok(b.x > a.x + a.width);
  assert.deepEqual(ends(graph), ["a end b", "b end Later"]);
  assert.equal((await draw()).changeId, undefined);
});

test("links follow a new source although the old one has moved, but for a person's own", async (t) => {
  const chart = "```mermaid\nflowchart TD\na --> b --> c\n```\n";
  const session = await connect(makeVault(t, { "First.md": chart, "Second.md": chart }));
  const draw = (source) => session.call("draw_notes", { path: "D", kind: "mermaid", source });
  await draw("First.md");
  await session.call("update_drawing", { path: "D", nodes: [{ id: "c", link: "https://example.com/1" }] });
  await session.call("move_path", { source: "First.md", destination: "Moved.md" });
  await draw("Second.md");
  const { nodes } = await readGraph(session, "D");
  assert.deepEqual(nodes.map((node) => node.link), ["[[Second]]", "[[Second]]", "https://example.com/1"]);
  assert.equal((await draw("Second.md")).changeId, undefined);
});

test("a node that was renamed and then deleted stays out", async (t) => {
  const session = await connect(makeVault(t, { "Plan.md": "# Plan\n## Goals\n## Risks\n## Costs\n" }));
  const draw = () => session.call("draw_notes", { path: "D", kind: "outline", source: "Plan.md" });
  await draw();
  await session.call("rename", { kind: "heading", path: "Plan.md", from: "Risks", to: "Dangers" });
  await draw();
  await session.call("delete_from_drawing", { path: "D", ids: ["Risks"] });
  for (const round of [1, 2]) {
    await draw();
    assert.deepEqual((await readGraph(session, "D")).nodes.map((node) => node.label), ["Plan", "Goals", "Costs"], `refresh ${round}`);
  }
});
