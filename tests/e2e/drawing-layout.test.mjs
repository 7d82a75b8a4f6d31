// Layouts as a client meets them: they keep a picture familiar, and long ones can be cancelled.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { RandomGraph } from "./drawing/random-graphs.mjs";
import { readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { notification, startRaw, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const TYPES = ["layered", "tree", "mindmap", "network", "grid"];
const SEEDS = [1, 2, 3];

// A tree, with `extra` edges more.
function seededGraph(random, count, extra) {
  const nodes = Array.from({ length: count }, (_, i) => ({ id: `n${i}`, label: `${random.words(2)} ${i}` }));
  const edgeTo = (i) => ({ from: `n${random.below(i)}`, to: `n${i}` });
  const edges = nodes.slice(1).map((_, i) => edgeTo(i + 1));
  return { nodes, edges: [...edges, ...Array.from({ length: extra }, () => edgeTo(1 + random.below(count - 1)))] };
}

const graphFor = (type, random) => seededGraph(random, 30, type === "tree" || type === "mindmap" ? 0 : 6);

// The share of pairs in the same order along both axes. To be in line is an order too.
function shareInOrder(before, after) {
  const now = new Map(after.map((node) => [node.id, node]));
  const side = (gap) => (Math.abs(gap) <= 1 ? 0 : Math.sign(gap));
  const order = (a, b) => [side(a.x + a.width / 2 - b.x - b.width / 2), side(a.y + a.height / 2 - b.y - b.height / 2)].join();
  const kept = before.flatMap((a, i) => before.slice(0, i).map((b) => order(a, b) === order(now.get(a.id), now.get(b.id))));
  assert.equal(kept.length, (30 * 29) / 2);
  return kept.filter(Boolean).length / kept.length;
}

for (const type of TYPES) {
  test(`${type}: a new layout after one node more keeps 95% of the pairs in order`, async (t) => {
    const session = await connect(makeVault(t));
    for (const seed of SEEDS) {
      const random = new RandomGraph(seed);
      const { path } = await session.call("create_drawing", { path: `d${seed}`, ...graphFor(type, random), layout: { type } });
      const { nodes: before } = await readGraph(session, path);
      await session.call("add_to_drawing", { path, nodes: [{ id: "new" }], edges: [{ from: `n${random.below(30)}`, to: "new" }] });
      await session.call("layout_drawing", { path });
      const share = shareInOrder(before, (await readGraph(session, path)).nodes);
      assert.ok(share >= 0.95, `seed ${seed}: ${share}`);
    }
  });

  test(`${type}: so does a refresh`, async (t) => {
    const vault = makeVault(t);
    const session = await connect(vault);
    for (const seed of SEEDS) {
      const random = new RandomGraph(seed + 10);
      const { nodes, edges } = graphFor(type, random);
      const lines = [...nodes.map(({ id, label }) => `${id}["${label}"]`), ...edges.map(({ from, to }) => `${from} --> ${to}`)];
      const draw = async (more) => {
        vault.write(`n${seed}.md`, ["```mermaid", "flowchart TB", ...lines, ...more, "```", ""].join("\n"));
        const { path } = await session.call("draw_notes", { path: `d${seed}`, source: `n${seed}.md`, kind: "mermaid", layout: { type } });
        return (await readGraph(session, path)).nodes;
      };
      const before = await draw([]);
      const after = await draw([`n${random.below(30)} --> added`]);
      assert.equal(after.length, 31);
      const share = shareInOrder(before, after);
      assert.ok(share >= 0.95, `seed ${seed}: ${share}`);
    }
  });
}

test("a long layout reports progress, and writes nothing once it is cancelled", async (t) => {
  const vault = makeVault(t);
  const wire = startRaw(vault);
  await wire.shakeHands();
  const tangle = { path: "tangle", ...seededGraph(new RandomGraph(1), 2000, 3000), layout: { type: "network" } };
  wire.send(toolCall("long", "create_drawing", tangle, { _meta: { progressToken: "p" } }));
  assert.equal((await wire.method("notifications/progress")).params.progressToken, "p");
  wire.send(notification("notifications/cancelled", { requestId: "long" }));
  assert.equal(await wire.endInput(), 0);
  assert.ok(!wire.received.some(({ id }) => id === "long"));
  assert.ok(!fs.existsSync(vault.file("tangle.excalidraw.md")));
});
