// Changes in a person's words, and layouts that keep the picture familiar.
// VAULTCARVER_SEEDS=50 tries more graphs.
import assert from "node:assert/strict";
import test from "node:test";
import { RandomGraph } from "./drawing/random-graphs.mjs";
import { assertFaultless, byId, holds, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const FLOW = `flowchart TD
order --> paid{Paid?} -->|yes| pack
paid -->|no| remind
subgraph store
  pack --> ship
  subgraph dock
    ship --> log[(Log)]
  end
end
ship --> done`;

const itemsOf = async (session, path) => byId(Object.values(await readGraph(session, path)).flat());
const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const inLine = (a, b, axis) => Math.abs(centre(a)[axis] - centre(b)[axis]) <= 1;

test("nodes go beside and between others, and frames move and shrink with their members", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  await session.call("create_drawing", { path: "Flow", mermaid: FLOW });
  const before = await itemsOf(session, "Flow");
  const files = [];
  const edit = async (tool, args) => {
    const path = `Flow ${files.length}.excalidraw.md`;
    vault.write(path, vault.read("Flow.excalidraw.md"));
    files.push(vault.file(path));
    const { warnings } = await session.call(tool, { path, ...args });
    return { ...(await itemsOf(session, path)), warnings };
  };

  let now = await edit("add_to_drawing", { nodes: [{ id: "weigh", between: "pack->ship" }] });
  const shift = now.ship.y - before.ship.y;
  assert.ok(shift > 0 && inLine(now.weigh, now.ship, "x") && now.pack.y < now.weigh.y && now.weigh.y < now.ship.y);
  assert.deepEqual([now.log.y, now.done.y, now.order, now.weigh.frame], [before.log.y + shift, before.done.y + shift, before.order, "store"]);
  assert.deepEqual(["pack->ship", "pack->weigh", "weigh->ship"].map((id) => id in now), [false, true, true]);

  for (const [side, axis, across, sign] of [["leftOf", "x", "y", -1], ["rightOf", "x", "y", 1], ["above", "y", "x", -1], ["below", "y", "x", 1]]) {
    now = await edit("add_to_drawing", { nodes: [{ id: "new", place: { [side]: "ship" } }] });
    assert.deepEqual([inLine(now.new, now.ship, across), Math.sign(now.new[axis] - now.ship[axis]), now.new.frame, now.warnings], [true, sign, "dock", undefined], side);
  }

  now = await edit("update_drawing", { nodes: [{ id: "ship", width: 420, height: 160, place: { below: "pack" } }] });
  assert.ok(now.pack.y < now.ship.y && now.ship.y + 160 < now.log.y && holds(now.dock, now.ship));

  now = await edit("update_drawing", { frames: [{ id: "store", x: before.store.x - 500 }] });
  assert.deepEqual(["dock", "pack", "log", "done"].map((id) => now[id].x - before[id].x), [-500, -500, -500, 0]);
  now = await edit("update_drawing", { frames: [{ id: "dock", height: 10 }] });
  assert.ok(holds(now.dock, now.log) && now.dock.height < before.dock.height);
  assert.match(now.warnings[0], /the least that holds/);
  assertFaultless(judge(files, ["--strict", "--layout", "--max-crossings", "2"]));

  now = await edit("update_drawing", { nodes: [{ id: "done", x: before.order.x + 20, y: before.order.y + 20 }] });
  assert.deepEqual(now.warnings, ['"done" overlaps "order".']);
  for (const place of [{}, { above: "order", below: "order" }, { above: "done" }]) {
    assert.equal((await session.refusal("update_drawing", { path: "Flow", nodes: [{ id: "done", place }] })).reason, "invalid_arguments");
  }
});

// Of the pairs of `before`, the share that has swapped places along neither axis.
function shareInOrder(before, after) {
  const pairs = before.flatMap((a, at) => before.slice(0, at).map((b) => [a, b]));
  const way = (a, b, axis) => (inLine(a, b, axis) ? 0 : Math.sign(centre(a)[axis] - centre(b)[axis]));
  const kept = pairs.filter(([a, b]) => ["x", "y"].every((axis) => way(a, b, axis) * way(after[a.id], after[b.id], axis) >= 0));
  return kept.length / pairs.length;
}

test("with one node more, a new layout and a refresh keep 95% of the pairs of 30 in order", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const shares = [];
  for (let seed = 0; seed < Number(process.env.VAULTCARVER_SEEDS ?? 5); seed++) {
    const random = new RandomGraph(seed);
    const layout = { type: random.layout.type };
    const lines = Array.from({ length: 29 }, (_, at) => `n${random.below(at + 1)} --> n${at + 1}`);
    if (["layered", "network"].includes(layout.type)) lines.push(...[10, 15, 20, 25].map((to) => `n${random.below(to)} --> n${to}`));
    const parent = `n${random.below(30)}`;
    const writeNote = (...more) => vault.write("Note.md", ["```mermaid", "flowchart TD", ...lines, ...more, "```"].join("\n"));
    const [refreshed, arranged] = [`Refreshed ${seed}.excalidraw`, `Arranged ${seed}.excalidraw`];
    writeNote();
    await session.call("draw_notes", { path: refreshed, kind: "mermaid", source: "Note.md", layout });
    vault.write(arranged, vault.read(refreshed));
    const { nodes } = await readGraph(session, refreshed);
    writeNote(`${parent} --> more`);
    assert.deepEqual((await session.call("draw_notes", { path: refreshed })).added, ["more"]);
    await session.call("add_to_drawing", { path: arranged, nodes: [{ id: "more" }], edges: [{ from: parent, to: "more" }] });
    await session.call("layout_drawing", { path: arranged });
    for (const path of [refreshed, arranged]) shares.push([`${layout.type} ${path}`, shareInOrder(nodes, await itemsOf(session, path))]);
  }
  t.diagnostic(`least share: ${Math.min(...shares.map(([, share]) => share))}`);
  assert.deepEqual(shares.filter(([, share]) => share < 0.95), []);
});

test("a refresh takes the last call's arguments, and pins only what a person moved", async (t) => {
  const outline = (...headings) => headings.map((heading) => `# ${heading}\n- item\n`).join("");
  const vault = makeVault(t, { "Plan.md": outline("A", "B", "C", "D", "E") });
  const session = await connect(vault);
  const path = "Map.excalidraw";
  await session.call("draw_notes", { path, kind: "outline", source: "Plan.md", lists: false, layout: { type: "tree" } });
  const { drawNotes } = await session.call("read_drawing", { path });
  assert.deepEqual([drawNotes.source, drawNotes.lists, drawNotes.layout.type], ["Plan.md", false, "tree"]);
  await session.call("update_drawing", { path, nodes: [{ id: "E", x: 2000, y: 600 }] });
  const before = await itemsOf(session, path);

  vault.write("Plan.md", outline("A", "New", "B", "C", "Renamed", "E"));
  const { added, removed } = await session.call("draw_notes", { path });
  const now = await itemsOf(session, path);
  assert.deepEqual([added, removed, now.D.label, now.E], [["New"], [], "Renamed", before.E]);
  assert.ok(now.A.x < now.New.x && now.New.x < now.B.x && inLine(now.A, now.New, "y"));
});
